"""The time of a sheet in a job of 500, against one of 50. It should be within 1.2 times.

.venv/bin/python benchmarks/sheets.py
"""

import time
from statistics import median

from bench import scratch_folder

import swdesk

RUNS = 3
FEW, MANY = 50, 500


def seconds_per_sheet(campaign, count):
    # Processor time, which other programs disturb far less than the clock's.
    started = time.process_time()
    swdesk.export_pdf(campaign, campaign.with_suffix(".pdf"))
    return (time.process_time() - started) / count


with scratch_folder() as scratch:
    campaigns = {count: scratch / f"{count}.swdesk" for count in (FEW, MANY)}
    for count, campaign in campaigns.items():
        swdesk.generate(campaign, count, level=3, seed=1)
    seconds_per_sheet(campaigns[FEW], FEW)  # loads the fonts and the library
    turns = [[seconds_per_sheet(path, n) for n, path in campaigns.items()] for _ in range(RUNS)]
    few, many = (median(side) * 1000 for side in zip(*turns, strict=True))
    print(f"A sheet: {many:.1f} ms among {MANY}, {few:.1f} ms among {FEW}, {many / few:.2f} times")
