"""The time of a character among 5,000, against one among 500.

.venv/bin/python benchmarks/importing.py
"""

import contextlib
import io
import os
import tempfile
import time
from pathlib import Path
from statistics import median

from swdesk.cli import main

RUNS = 3
FEW, MANY = 500, 5_000


def seconds(*order):
    # Processor time, which other programs disturb far less than the clock's.
    started = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        assert main(list(map(str, order))) == 0
    return time.process_time() - started


def seconds_per_character(count):
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        times = {"Generating": seconds("generar", "a.swdesk", "-n", count, "--nivel", 3)}
        for form in ("csv", "json"):
            file = Path(f"a.{form}")
            times[f"Exporting {form}"] = seconds("exportar", "a.swdesk", file)
            times[f"Importing {form}"] = seconds("importar", f"{form}.swdesk", file)
    return {job: taken / count for job, taken in times.items()}


with tempfile.TemporaryDirectory() as backups:
    os.environ["SWDESK_DATOS"] = backups
    jobs = seconds_per_character(10)  # loads the libraries
    turns = [(seconds_per_character(FEW), seconds_per_character(MANY)) for _ in range(RUNS)]
for job in jobs:
    few, many = (median(it[job] for it in side) * 1000 for side in zip(*turns, strict=True))
    print(f"{job}: {many:.2f} ms among {MANY}, {few:.2f} ms among {FEW}, {many / few:.2f} times")
