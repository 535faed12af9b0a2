"""The build backend (PEP 517), which runs the project's own build. It needs no other package."""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"AC_INIT\(\[slidengine\], \[(.*?)\]", (ROOT / "configure.ac").read_text())[0]
NAME = f"slidengine-{VERSION}"
TAG = "cp310-abi3-" + re.sub(r"[-.]", "_", sysconfig.get_platform())

METADATA = f"""\
Metadata-Version: 2.1
Name: slidengine
Version: {VERSION}
Summary: Solve, check, grade and make sliding-tile, block and coin puzzles
Requires-Python: >=3.10
Classifier: Operating System :: POSIX :: Linux
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

{(ROOT / "docs/python.md").read_text(encoding="utf-8")}"""

WHEEL = f"Wheel-Version: 1.0\nGenerator: slidengine\nRoot-Is-Purelib: false\nTag: {TAG}\n"

# Each tool, and the Debian package that has it. configure names those of the libraries.
TOOLS = {"make": "make", "pkg-config": "pkg-config"}
AUTOTOOLS = {"autoreconf": "autoconf", "automake": "automake", "libtoolize": "libtool"}


def _check_tools(tools: dict[str, str]) -> None:
    missing = [package for tool, package in tools.items() if not shutil.which(tool)]
    if "CC" not in os.environ and not shutil.which("cc"):
        missing += ["gcc", "libc6-dev"]
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        missing.append("python3-dev")
    if missing:
        sys.exit(f"slidengine cannot be built yet; on Debian, install {' '.join(missing)}")


def _run(folder: Path, *command: str) -> None:
    # libtool is a script, which the plain shell runs in a fraction of the time that bash takes.
    environment = {"CFLAGS": "-O2", "CONFIG_SHELL": "/bin/sh", **os.environ}
    if subprocess.run(command, cwd=folder, env=environment, check=False).returncode != 0:
        sys.exit(f"slidengine cannot be built, since {command[0]} failed; the reason is above")


@contextmanager
def _built(target: str) -> Iterator[Path]:
    """Make a target in a temporary folder."""
    is_clone = not (ROOT / "configure").exists()
    _check_tools(TOOLS | AUTOTOOLS if is_clone else TOOLS)
    with tempfile.TemporaryDirectory() as scratch:
        # Through a link, since make cannot cope with a space in the source's path.
        Path(scratch, "source").symlink_to(ROOT)
        build = Path(scratch, "build")
        build.mkdir()
        if is_clone:
            _run(ROOT, "autoreconf", "-i")
        options = [f"--without-{part}" for part in ("cairo", "giflib", "ncurses", "mpi")]
        options += ["--quiet", "--disable-dependency-tracking", "--with-python"]
        _run(build, "../source/configure", *options, f"PYTHON={sys.executable}")
        jobs = [] if "MAKEFLAGS" in os.environ else [f"-j{len(os.sched_getaffinity(0))}"]
        _run(build, "make", *jobs, target)
        yield build


def _list_file(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: object = None
) -> str:
    """Spare pip a build when it only wants to know the version."""
    folder = Path(metadata_directory, f"{NAME}.dist-info")
    folder.mkdir()
    (folder / "METADATA").write_text(METADATA, encoding="utf-8")
    (folder / "WHEEL").write_text(WHEEL)
    return folder.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None
) -> str:
    """Pack what `make python-package` assembles."""
    with _built("python-package") as build:
        top = build / "python"
        paths = sorted(path for path in top.rglob("*") if path.is_file())
        files = {str(path.relative_to(top)): path.read_bytes() for path in paths}
    info = f"{NAME}.dist-info"
    files |= {f"{info}/METADATA": METADATA.encode(), f"{info}/WHEEL": WHEEL.encode()}
    listing = "".join(_list_file(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{listing}{info}/RECORD,,\n".encode()
    wheel = Path(wheel_directory, f"{NAME}-{TAG}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Pack the release tarball's files, and PKG-INFO."""
    sdist = Path(sdist_directory, f"{NAME}.tar.gz")
    with _built("distdir") as build, tarfile.open(sdist, "w:gz") as archive:
        (build / NAME / "PKG-INFO").write_text(METADATA, encoding="utf-8")
        archive.add(build / NAME, NAME)
    return sdist.name
