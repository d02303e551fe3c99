"""Debian's programs, unpacked in graphkb's cache. It takes no root and installs nothing."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from filelock import FileLock

from graphkb.runtime.paths import cache

# With lists and archives of its own, and without its hooks, apt leaves the system as it is.
_APT_SETTINGS = """
Dir::State::Lists "{scratch}/lists";
Dir::Cache "{scratch}";
Dir::Cache::Archives "{scratch}/archives";
Debug::NoLocking "true";
#clear APT::Update;
#clear DPkg;
"""
# The unpacked fonts serve a system that has none. The first `cachedir` is the one written to, so
# a run as root leaves the system's alone.
_FONTS = """<fontconfig>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
</fontconfig>"""


class Unavailable(RuntimeError):
    """There is no apt, or it could not get the package."""


def unpacked(package):
    """A folder laid out like `/`, with the package and whatever it needs that the system lacks."""
    root = cache() / f"debian-{package}"
    root.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{root}.lock"):
        if not root.exists():
            with tempfile.TemporaryDirectory(dir=root.parent) as folder:
                scratch = Path(folder)
                for archive in _download(package, scratch):
                    _run("dpkg-deb", "--extract", archive, scratch / "root")
                (scratch / "root").rename(root)
    return root


def variables(root):
    """The environment in which an unpacked program finds its libraries and fonts."""
    if not (fonts := root / "fonts.conf").exists():
        fonts.write_text(_FONTS, encoding="utf-8")
    libraries = [*root.glob("**/lib/*-linux-gnu*"), *root.glob("usr/lib/*/pulseaudio")]
    return {
        "LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries)),
        "FONTCONFIG_FILE": str(fonts),
        "XDG_CACHE_HOME": str(root / "cache"),
    }


def _download(package, scratch):
    if not shutil.which("apt-get"):
        raise Unavailable("This machine has no apt-get.")
    for name in "lists", "archives":
        (scratch / name / "partial").mkdir(parents=True)
    (scratch / "apt.conf").write_text(_APT_SETTINGS.format(scratch=scratch), encoding="utf-8")
    apt = "apt-get", "--config-file", scratch / "apt.conf", "-qq"
    _run(*apt, "update")
    _run(*apt, "install", "--download-only", "--reinstall", "--no-install-recommends", package)
    return scratch.glob("archives/*.deb")


def _run(*command):
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        raise Unavailable(f"{command[0]} failed: {done.stderr}")
