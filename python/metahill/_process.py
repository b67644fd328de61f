"""Runs studies and reports in a process of metahill's own.

So the caller's interpreter, which may have threads, is never forked; it keeps no plug-in; and a crash spares it.
"""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import IO, Any

from _metahill import COMMAND, SETTINGS
from _metahill._core import InputError


def search_path() -> list[str]:
    """Where this interpreter finds modules, so that the other finds the same."""
    return [os.path.abspath(folder) for folder in sys.path]


def ask(request: dict[str, Any], show: Callable[[str], None] = lambda _: None) -> Any:
    """Returns the answer. At Ctrl-C it lets the process store its finished runs; a second one ends it at once."""
    reading, writing = os.pipe()
    with open(reading) as answers:
        try:
            process = subprocess.Popen(
                [*COMMAND, "--serve", str(writing)],
                stdin=subprocess.PIPE,
                pass_fds=[writing],
                env=os.environ | SETTINGS | {"METAHILL_PYTHON_PATH": os.pathsep.join(search_path())},
                process_group=0,  # it hears Ctrl-C once, from us
            )
        finally:
            os.close(writing)
        try:
            assert process.stdin is not None
            with process.stdin:
                process.stdin.write(json.dumps(request).encode())
            last = _last_message(answers, show)
        except BaseException:
            process.send_signal(signal.SIGINT)
            _last_message(answers, show)
            raise
        finally:
            process.kill()
            process.wait()
    if "input_error" in last:
        raise InputError(last["input_error"])
    if "answer" not in last:
        raise RuntimeError(last.get("error", f"metahill's process ended early, with the status {process.returncode}"))
    if last["answer"] is None:
        raise KeyboardInterrupt
    return last["answer"]


def _last_message(answers: IO[str], show: Callable[[str], None]) -> dict[str, Any]:
    for line in answers:
        message: dict[str, Any] = json.loads(line)
        if "progress" not in message:
            return message
        show(message["progress"])
    return {}
