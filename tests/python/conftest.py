"""Each run has its own table cache, and no plugins but the package's."""

import os
import subprocess

import pytest
from support import EXAMPLES

import slidengine


@pytest.fixture(autouse=True, scope="session")
def _environment(tmp_path_factory):
    os.environ["SLIDENGINE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ.pop("SLIDENGINE_PLUGIN_PATH", None)


@pytest.fixture(scope="session")
def hop_plugin(tmp_path_factory):
    """A user's plugin, built with only the package's headers."""
    module = tmp_path_factory.mktemp("plugin") / "hop.so"
    command = ["cc", "-shared", "-fPIC", "-I", slidengine.get_include(), EXAMPLES / "hop.c"]
    subprocess.run([*command, "-o", module], check=True)
    return module
