// The documents that mention any of some terms, by day.
UNWIND $terms AS id
MATCH (start:GraphKB {uid: $key + ':term:' + id})<-[:MENTIONS]-(d)
USING INDEX SEEK start:GraphKB(uid)
WITH DISTINCT d
WITH d.published AS day, count(*) AS documents WHERE $since <= day <= $until
RETURN collect(toString(day) + ' ' + documents) AS rows
