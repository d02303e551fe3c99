// Some shards of the counts from which terms are discovered.
UNWIND $shards AS shard
MATCH (n:GraphKB {uid: $key + ':counts:' + shard})
RETURN collect([shard, n.records]) AS rows
