// Store a page of what a build was given.
CREATE (:GraphKB:Given {uid: $key + ':given:' + $page, taxonomy: $taxonomy, packed: $packed})
