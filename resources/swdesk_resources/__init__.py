"""The rule tables, name lists and icons that swdesk ships. Internal."""

from pathlib import Path

ROOT = Path(__file__).parent
