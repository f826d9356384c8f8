"""The `swdesk [FILE]` command."""

import gc
import sys
from pathlib import Path

from swdesk_ui.preflight import obstacle

USAGE = "uso: swdesk [CAMPAÑA.swdesk]"


def main() -> int:
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"]):
        print(USAGE)
        return 0
    misused = len(arguments) > 1 or any(argument.startswith("-") for argument in arguments)
    if problem := USAGE if misused else obstacle():
        print(problem, file=sys.stderr)
        return 2
    gc.disable()  # until the window is up: starting makes many objects and no garbage
    # The core goes first, because PySide inspects every module imported after it.
    import swdesk.campaign.gate  # noqa: F401
    from swdesk_ui.startup import run

    return run(Path(arguments[0]) if arguments else None)
