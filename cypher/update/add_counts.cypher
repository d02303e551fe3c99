// Store a page of what discovery keeps.
CREATE (:GraphKB:Counts {uid: $key + ':counts:' + $page, taxonomy: $taxonomy, records: $records})
