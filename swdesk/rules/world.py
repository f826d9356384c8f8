"""The facts of a campaign that belong to no one character."""

from swdesk.rules.checks import Outcome
from swdesk.rules.facts import Amount, Fact, Record

MINUTES_PER_TURN = 10
MINUTES_PER_DAY = 24 * 60


class Overlay(Fact, frozen=True):
    """A rule pack, copied whole into the campaign."""

    name: str
    toml: str


class Settings(Record, frozen=True):
    """`minute` is the campaign's one clock: a round is a minute, and day 1 starts at 0."""

    minute: Amount = 0
    overlays: tuple[Overlay, ...] = ()

    @property
    def day(self) -> int:
        return self.minute // MINUTES_PER_DAY + 1


class Group(Record, frozen=True):
    name: str


class Portrait(Record, frozen=True):
    image: bytes


class LoggedRoll(Record, frozen=True):
    """`time` is the real local time, in ISO form."""

    time: str
    outcome: Outcome
