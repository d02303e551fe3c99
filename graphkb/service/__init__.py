"""`GraphKB`, `Taxonomy` and `Curator`: the only place where the layers below meet."""
