import os
import re
import subprocess
import sys

import huggingface_hub
import pytest

from graphkb.errors import SetupError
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


def test_the_download_names_a_commit(tmp_path, monkeypatch):
    asked = []

    def refuse(model, file, **options):
        asked.append((model, file, options["revision"]))
        raise ConnectionError

    monkeypatch.setenv("GRAPHKB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    with pytest.raises(SetupError, match="Could not download"):
        encoder_path()
    [(model, file, revision)] = asked
    assert (model, file) == ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
    assert re.fullmatch("[0-9a-f]{40}", revision)
