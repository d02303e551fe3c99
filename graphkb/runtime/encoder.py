"""Fetches the small model that turns a term's name into a vector."""

import logging
from pathlib import Path

from graphkb.errors import SetupError
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime import paths
from graphkb.runtime.manifest import Download, downloads
from graphkb.runtime.staging import staging


def encoder_files() -> dict[Path, Download]:
    """Where in the cache each belongs."""
    folder = paths.cache() / "minilm"
    return {folder / file.coordinate.rpartition("/")[2]: file for file in downloads("encoder")}


def encoder_path(progress: Progress = QUIET) -> Path:
    """The folder with MiniLM's `model_quantized.onnx` and `tokenizer.json`."""
    for target, download in encoder_files().items():
        folder = target.parent
        if not target.is_file():
            with staging(folder, progress) as scratch, progress.task(f"Downloading {target.name}"):
                folder.mkdir(exist_ok=True)
                if not target.is_file():
                    _fetch(download, scratch).rename(target)
    return folder


def _fetch(download: Download, scratch: Path) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    owner, model, revision, file = download.coordinate.split("/", 3)
    remedy = "Check your network and run the command again, or build --without similarity."
    disable_progress_bars()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        path = Path(
            hf_hub_download(
                f"{owner}/{model}", file, revision=revision, local_dir=scratch, token=False
            )
        )
    except Exception as error:  # the client passes on the errors of whichever HTTP library it uses
        raise SetupError(f"Could not download {model} from huggingface.co. {remedy}") from error
    if not download.matches(path):
        raise SetupError(f"The download of {model} is cut or altered. {remedy}")
    return path
