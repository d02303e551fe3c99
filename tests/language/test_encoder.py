import os
import subprocess
import sys

from graphkb.runtime.encoder import encoder_path

PROGRAM = """
import pathlib, sys
from graphkb.language.encoder import embed
from graphkb.model import Term
print(len(embed(Term("worm"), pathlib.Path(sys.argv[1]))))
"""


def test_onnx_runtime_starts_no_telemetry(tmp_path):
    """Its telemetry would first write a device id and a queue of events under the home."""
    variables = {"PATH": os.defpath, "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    command = [sys.executable, "-c", PROGRAM, encoder_path()]
    assert subprocess.check_output(command, env=variables, text=True) == "384\n"
    assert not list(tmp_path.iterdir())
