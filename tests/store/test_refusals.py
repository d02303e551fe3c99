from types import SimpleNamespace

from graphkb.store.database import _refusal


def test_a_transaction_that_is_too_large_gets_the_remedy():
    code = "Neo.TransientError.General.MemoryPoolOutOfMemoryError"
    error = SimpleNamespace(code=code, message="The allocation of an extra 2.0 MiB would use more")
    assert "shorter --step" in str(_refusal(error, "bolt://localhost"))
