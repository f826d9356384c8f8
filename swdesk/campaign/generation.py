"""Generating into a campaign file, for callers that have no window."""

from pathlib import Path

from swdesk.campaign.gate import Campaign
from swdesk.campaign.roster import add_characters
from swdesk.dice.sources import RandomDice
from swdesk.rules import generator
from swdesk.rules.derived import calling
from swdesk.rules.ruleset import find_by_name


def generate_into(
    path: Path, count: int, level: int, race: str | None, class_name: str | None, seed: int | None
) -> list[tuple[str, str]]:
    """Each new character's name and calling. A missing file is created, unless this fails."""
    added: list[tuple[str, str]] = []

    def fill(campaign: Campaign) -> None:
        rules = campaign.rules
        wish = generator.Wish(
            level,
            "" if race is None else find_by_name(rules.peoples, race, "la raza").id,
            "" if class_name is None else find_by_name(rules.callings, class_name, "la clase").id,
        )
        made = list(generator.generate(rules, wish, count, RandomDice(seed)))
        add_characters(campaign, "Generar al azar", made)
        added.extend((character.name, calling(character, rules)) for character in made)

    Campaign.fill_or_create(path, fill)
    return added
