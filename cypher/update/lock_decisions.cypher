// Those who add decisions take turns. They lock the first revision, which no later one touches,
// so that they need not wait for an update.
MATCH (r:GraphKB {uid: $key + ':revision:1'})
USING INDEX SEEK r:GraphKB(uid)
SET r.locked = true
REMOVE r.locked
