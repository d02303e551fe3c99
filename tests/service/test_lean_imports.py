import subprocess
import sys

_PROGRAM = """
import sys
from graphkb.service.lean import defer_numpy_extras
defer_numpy_extras()
import numpy, scipy.sparse
assert not any(name.startswith(("numpy.testing.", "numpy.f2py.")) for name in sys.modules)
from numpy.testing import assert_array_equal
assert_array_equal(scipy.sparse.eye_array(2).toarray(), numpy.eye(2))
"""


def test_scipy_is_imported_without_numpys_extras_which_still_work():
    done = subprocess.run([sys.executable, "-c", _PROGRAM], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
