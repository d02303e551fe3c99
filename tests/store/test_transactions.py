"""What a long transaction holds on to."""

import weakref


class Versions(list):
    pass


def test_a_statement_lets_go_of_its_parameters(kb):
    def work(tx):
        watch = weakref.ref(versions := Versions(["none"]))
        tx.rows("read/documents", versions=versions, properties=["id"])
        del versions
        return watch() is None

    assert kb._database.read(work, key="none")
