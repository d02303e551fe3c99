"""What an edge may rest on: a kind of signal, or a rule. `why` shows these words."""

QUOTABLE = ("patterns", "head word", "wordnet", "starting taxonomy")  # or stated as a rule
RULES = {
    "head word": "its name holds the parent's name",
    "wordnet": "WordNet has it below the parent, or defines it by the parent",
    "context": "no sentence says so, but it is used as the parent's other children are",
    "co-occurrence": "no sentence says so, but the two are mentioned together unusually often",
    "similarity": "no sentence says so, but its name is like the parent's or its children's",
    "placement": "no sentence says so, but other taxonomies have names like these so placed",
    "example": "no sentence says so, but a person has put terms like it there",
    "shape": "no sentence says so, but it is a class of its own with no other place",
    "discovery": "it was found as a kind of the root, and nothing places it more exactly",
    "starting taxonomy": "it was so in the taxonomy that this one started from",
    "pinned": "a person pinned it there",
    "attached": "the paper's method attaches a term with no parent to the root",
    "lifted": "its parent fell below the threshold, and the paper's method lifted it",
}
