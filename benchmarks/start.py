"""How long swdesk takes to start, against the least that Qt and reportlab need. Linux only.

xvfb-run -a -s "-screen 0 1366x768x24" .venv/bin/python benchmarks/start.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RUNS = 41
FIRST_PAINT = str(Path(__file__).with_name("first_paint.py"))
BARE_PDF = (
    "from reportlab.pdfgen.canvas import Canvas;"
    "page = Canvas('bare.pdf'); page.drawString(72, 720, 'Hola'); page.save()"
)


def run(arguments, folder):
    # An installed program has its bytecode cached, so let the first turn write it.
    environment = os.environ | {"XDG_CONFIG_HOME": folder, "PYTHONDONTWRITEBYTECODE": ""}
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, check=True, capture_output=True
    )
    return time.perf_counter() - started, done.stdout


def compare(title, ours, bare, folder):
    """The two take turns, so that both meet the same noise. The first turn only warms up."""
    turns = [(run(ours, folder), run(bare, folder)) for _ in range(RUNS + 1)][1:]
    own, least = (median(turn[side][0] for turn in turns) for side in (0, 1))
    ratio = median(turn[0][0] / turn[1][0] for turn in turns)
    print(f"{title}: {own * 1000:.0f} ms against {least * 1000:.0f} ms, {ratio:.2f} times")
    return [turn[0][1] for turn in turns]


with tempfile.TemporaryDirectory() as scratch:
    cli = ["-m", "swdesk.cli"]
    run([*cli, "ejemplo", "sample.swdesk"], scratch)
    peaks = compare("First paint", [FIRST_PAINT, "sample.swdesk"], [FIRST_PAINT, "bare"], scratch)
    print(f"Peak memory at first paint: {max(map(int, peaks)) / 1024:.0f} MiB")
    one_sheet = [*cli, "pdf", "sample.swdesk", "one.pdf", "--nombre", "Argal"]
    compare("One sheet", one_sheet, ["-c", BARE_PDF], scratch)
