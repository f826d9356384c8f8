import pytest
from msgspec.structs import replace

from swdesk.campaign.gate import Campaign
from swdesk.campaign.generation import generate_into
from swdesk.errors import SwdeskError
from swdesk.rules import advancement, legality
from swdesk.rules.derived import calling, derive
from swdesk.rules.packs import load_ruleset
from swdesk.rules.world import Overlay
from tests.builders import Loaded, store

RANGER = """
[items.darts]
name = "Dardos"
kind = "weapon"
cost = 1
pack = 5
damage = "1d3"

[classes.ranger]
name = "Montaraz"
prime = "con"
kit = [{ options = [["darts"]] }]
levels = [
    { xp = 0, dice = 2, plus = 0, attack = 1, save = 13 },
    { xp = 2200, dice = 3, plus = 1, attack = 2, save = 11 },
]
"""
FOR_HUMANS = "[races.human.classes.ranger]"


def lay(campaign, toml):
    with campaign.edit("Reglas propias"):
        overlays = (Overlay("Propias", toml),)
        campaign.file.settings.put(replace(campaign.settings, overlays=overlays))


def test_a_class_added_by_an_overlay_is_generated_levelled_and_kept(campaign):
    lay(campaign, RANGER + FOR_HUMANS)
    generate_into(campaign.path, 1, 1, None, "montaraz", 1)
    campaign.revise(1, "Subir de nivel", advancement.level_up, Loaded(6))
    with Campaign(campaign.path) as reopened:
        ranger, rules = reopened.character(1), reopened.rules
    numbers = derive(ranger, rules)
    assert calling(ranger, rules) == "Humano, Montaraz 2"
    assert (numbers.save.value, numbers.attack.value, len(ranger.track.hit_dice)) == (11, 2, 3)
    assert [(item.ware, item.quantity) for item in ranger.items] == [("darts", 5)]
    assert legality.breaches(ranger, rules) == []
    assert "ranger" not in load_ruleset().classes


def test_a_class_that_no_race_may_take_is_refused_in_words(campaign):
    lay(campaign, RANGER)
    with pytest.raises(SwdeskError, match="Ninguna raza puede ser Montaraz"):
        generate_into(campaign.path, 1, 1, None, "montaraz", 1)


def test_undoing_an_overlay_restores_the_numbers(campaign):
    character = store(campaign)
    lay(campaign, "combat.unarmoured = 11")
    assert str(derive(character, campaign.rules).armour_class) == "8 [11]"
    campaign.undo()
    assert str(derive(character, campaign.rules).armour_class) == "9 [10]"


@pytest.mark.parametrize(
    "toml",
    [
        "no es toml",
        "combat.unarmored = 11",
        "classes = 3",
        FOR_HUMANS,
        "classes.thief.levels = []",
        "classes.thief.prime = 'luck'",
        "classes.thief.traits = ['flight']",
        "classes.thief.kit = [{ options = [['gem']] }]",
        "classes.magic_user.magic.first_spells = ['wish']",
    ],
)
def test_a_faulty_overlay_is_refused_when_it_is_read(toml):
    with pytest.raises(SwdeskError, match=r"reglas|Niveles"):
        load_ruleset((toml,))
