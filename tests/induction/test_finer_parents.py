from graphkb.induction.tree import choose_parents


def test_a_finer_parent_wins_once_it_has_itself_moved_below_the_general_one():
    confidence = {
        ("malware", "threat"): 1.0,
        ("trojan", "threat"): 1.0,
        ("trojan", "malware"): 0.99,
        ("Grelt", "malware"): 0.98,
        ("Grelt", "trojan"): 0.9,
    }
    parents = choose_parents(confidence, dict.fromkeys(confidence, 0.8))
    assert parents == {"malware": "threat", "trojan": "malware", "Grelt": "trojan"}
