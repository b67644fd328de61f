"""A process of metahill's own. Plug-ins are loaded only here, so none outlives its study."""

import json
import os
import signal
import sys
from typing import Any

from . import COMMAND, SETTINGS, _core, main


def serve(request: dict[str, Any], pipe: int) -> None:
    """Does what `metahill._process.ask` asks, and answers in lines of JSON."""
    signals: list[int] = []

    def send(**message: object) -> None:
        with open(pipe, "w", closefd=False) as stream:
            print(json.dumps(message), file=stream)

    def tell(progress: str) -> bool:
        try:
            send(progress=progress)
        except BrokenPipeError:
            return False
        return not signals

    try:
        match request.pop("do"):
            case "report":
                return send(answer=str(_core.report(request["folder"])))
            case "list ids":
                import gymnasium

                import metahill  # noqa: F401  (it registers our worlds)

                return send(answer={name: repr(spec) for name, spec in gymnasium.registry.items()})
        signal.signal(signal.SIGINT, lambda number, _: signals.append(number))
        folder, warnings = _core.run(**request, tell=tell)
        send(answer=None if signals else [str(folder), warnings])
    except _core.InputError as error:
        send(input_error=str(error))
    except BrokenPipeError:
        pass  # whoever asked has gone, and the finished runs are stored
    except Exception as error:
        send(error=str(error))


if not SETTINGS.items() <= os.environ.items():
    main()
signal.signal(signal.SIGINT, signal.SIG_DFL)
sys.path[:0] = filter(None, os.environ.get("METAHILL_PYTHON_PATH", "").split(os.pathsep))
_core.become_host(COMMAND)
match sys.argv[1:]:
    case ["--serve", pipe]:
        serve(json.load(sys.stdin), int(pipe))
    case ["--worker"]:
        _core.serve_task(sys.stdin.read())
    case words:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        sys.exit(_core.main([os.fsencode(word) for word in words]))
