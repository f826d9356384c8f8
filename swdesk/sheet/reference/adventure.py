"""Moving, time and experience."""

from itertools import zip_longest

from swdesk.rules.money import GOLD, SHORT, WORTH
from swdesk.rules.movement import paces
from swdesk.rules.ruleset import Bands, Ruleset
from swdesk.sheet.drawing.blocks import panel, reminder
from swdesk.sheet.drawing.flow import Strip
from swdesk.sheet.drawing.tables import Head
from swdesk.sheet.reference.setting import figures, folded, rulings
from swdesk.text import counted, listed, thousands


def movement(rules: Ruleset, width: float) -> list[Strip]:
    alike: dict[Bands, list[str]] = {}
    for race in rules.races.values():
        alike.setdefault(race.movement, []).append(race.name)
    heads: list[Head] = [("Quién", 2.3, "left"), ("Mov y carga máxima", 4.2, "left")]
    rows = [
        [", ".join(names), ", ".join(f"{it.value} ({thousands(it.up_to)})" for it in bands)]
        for bands, names in alike.items()
    ]
    feet = listed(f"{distance} {pace.lower()}" for pace, distance in paces(1).items())
    foot = (
        f"Pies por asalto y punto de Mov: {feet}; al aire libre, yardas. Con más carga no se "
        f"mueve. El equipo corriente pesa {rules.load.ordinary_gear} en total."
    )
    strips = [*figures(heads, rows, width), *reminder(foot, width)]
    return panel("Movimiento", strips, width, "Cargas en monedas")


def time(rules: Ruleset, width: float) -> list[Strip]:
    texts = {
        "Asalto y turno": f"Un asalto dura un minuto; un turno, {rules.time.minutes_per_turn}.",
        "Luz": f"Una antorcha arde {rules.time.torch_turns} turnos; una pinta de aceite, "
        f"{rules.time.oil_turns}.",
        "Reposo": f"Un día entero cura {rules.rest.healed_per_day} PG; "
        f"{counted(rules.rest.days_to_heal_all, 'día')}, todos.",
    }
    return panel("Tiempo", rulings(texts, width), width)


def money(rules: Ruleset, width: float) -> list[Strip]:
    texts = {
        "Cambio": " = ".join(f"{GOLD // worth} {SHORT[kind]}" for kind, worth in WORTH.items())
        + ".",
        "Oro inicial": f"{rules.money.starting_gold.replace('x', ' × ')} po.",
        "Vender": f"Se cobra el {rules.money.resale_percent} % del precio de lista.",
    }
    return panel("Dinero", rulings(texts, width), width)


def levels(rules: Ruleset, width: float) -> list[Strip]:
    classes = rules.callings.values()
    heads: list[Head] = [("Nivel", 3, "centre"), *((it.name, 5, "right") for it in classes)]
    needed = ([thousands(row.xp) for row in it.levels[1:] if row.xp is not None] for it in classes)
    rows = ([level, *row] for level, row in enumerate(zip_longest(*needed, fillvalue=""), start=2))
    return panel("PX para subir", figures(heads, rows, width), width)


def rewards(rules: Ruleset, width: float) -> list[Strip]:
    heads: list[Head] = [("DGE", 1, "centre"), ("PX", 1.2, "left")]
    rows = [(dice, thousands(xp)) for dice, xp in rules.rewards.monster_xp.items()]
    hint = f"Más {rules.rewards.xp_per_gold} PX por po"
    return panel("PX por monstruo", folded(heads, rows, width, 4), width, hint)
