import os
import subprocess
import textwrap
from pathlib import Path

import pytest

from _metahill import COMMAND, SETTINGS

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def write(name: str, text: str) -> str:
    Path(name).write_text(textwrap.dedent(text))
    return name


def _finished(words: list[str], status: int) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | SETTINGS, timeout=300)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def metahill(*words: str, status: int = 0) -> subprocess.CompletedProcess[str]:
    """The command that pip installs."""
    return _finished([*COMMAND, *words], status)


def executable(*words: str, status: int = 0) -> subprocess.CompletedProcess[str]:
    """The command that has no Python."""
    return _finished([os.environ["METAHILL"], *words], status)
