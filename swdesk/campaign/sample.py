"""The sample campaign: a party with every race and class, made by the real rules."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from swdesk.campaign import roster
from swdesk.campaign.gate import Campaign
from swdesk.dice.sources import Dice, RandomDice
from swdesk.rules import creation, health, inventory
from swdesk.rules.advancement import award_xp
from swdesk.rules.character import Character, Item
from swdesk.rules.generator import Wish, generate_one
from swdesk.rules.ruleset import Ruleset

SEED = 1974


class _Member(Struct, frozen=True):
    name: str
    player: str
    wish: Wish
    alignment: str
    earned: int
    notes: str
    secret: str = ""


_PARTY = (
    _Member(
        "Argal el Justiciero",
        "Marta",
        Wish(3, "human", "fighter"),
        "law",
        1450,
        "Fue alguacil en Peñaparda hasta que prendió al hijo del conde.",
        "El conde ha puesto precio a su cabeza: 300 po.",
    ),
    _Member(
        "Begoña Saltacharcos",
        "Iker",
        Wish(2, "halfling", "thief"),
        "neutrality",
        1400,
        "Guarda una llave de bronce que no abre ninguna puerta conocida.",
        "La llave abre la cripta del segundo nivel.",
    ),
    _Member(
        "Elvira de Torrecuervo",
        "Lucía",
        Wish(2, "human", "magic_user"),
        "neutrality",
        900,
        "Busca el segundo tomo del libro de su maestra.",
    ),
    _Member(
        "Íñigo el Cigüeña",
        "Pablo",
        Wish(2, "human", "cleric"),
        "law",
        1100,
        "Debe un favor al herrero de Fuentefría.",
    ),
    _Member(
        "Lianor del Hayedo",
        "Noa",
        Wish(2, "elf", "fighter"),
        "law",
        600,
        "Recuerda estas ruinas de cuando aún tenían tejado.",
    ),
    _Member(
        "Tórgal Yunquefirme",
        "Dani",
        Wish(2, "dwarf", "fighter"),
        "law",
        730,
        "No se fía de ningún puente que no haya construido un enano.",
    ),
)
_RESERVE = (
    _Member("Urraca la Zurda", "", Wish(1, "human", "thief"), "neutrality", 0, "Para invitados."),
    _Member("Lope de la Marca", "", Wish(1, "human", "fighter"), "law", 0, "Para invitados."),
)


def create_sample(path: Path) -> Campaign:
    return Campaign.create(path, _fill)


def _fill(campaign: Campaign) -> None:
    dice = RandomDice(SEED)
    with campaign.edit("Campaña de ejemplo"):
        argal, *_ = _add_group(campaign, "La Compañía del Cuervo", _PARTY, dice)
        _add_group(campaign, "Reserva", _RESERVE, dice)
        dagger = Item(ware="dagger", name="Daga de puño de hueso", bonus=1, true_name="Colmillo")
        campaign.revise(argal.id, "", inventory.add_item, dagger)
        campaign.revise(argal.id, "", health.change_hit_points, -3)
    # The first undo should not empty the campaign.
    campaign.file.journal.forget()


def _add_group(
    campaign: Campaign, name: str, members: tuple[_Member, ...], dice: Dice
) -> list[Character]:
    made = (_character(member, campaign.rules, dice) for member in members)
    return roster.add_characters(campaign, "", made, roster.add_group(campaign, name).id)


def _character(member: _Member, rules: Ruleset, dice: Dice) -> Character:
    character = replace(
        generate_one(rules, member.wish, dice),
        name=member.name,
        player=member.player,
        alignment=member.alignment,
        notes=member.notes,
        secret_notes=member.secret,
    )
    return award_xp(creation.roll_spells(character, rules, dice), rules, member.earned)
