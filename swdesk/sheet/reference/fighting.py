"""Rolls and combat."""

from swdesk.rules.explained import armour_text
from swdesk.rules.rolls import lowest_set_target
from swdesk.rules.ruleset import Ruleset
from swdesk.sheet.drawing.blocks import panel, reminder, space
from swdesk.sheet.drawing.fields import scale
from swdesk.sheet.drawing.flow import Strip
from swdesk.sheet.drawing.tables import Head
from swdesk.sheet.reference.setting import figures, rulings, spans_of
from swdesk.text import listed, signed, sort_key


def rolls(rules: Ruleset, width: float) -> list[Strip]:
    checks, widest = rules.checks, rules.checks.widest_modifier
    texts = {
        "Ataque": "d20 + bonos ≥ la CA entre corchetes. No hay críticos.",
        "Salvación": f"d20 + modificador de {rules.attributes[rules.governs.save].short} + bonos "
        "de clase y raza ≥\xa0TS.",
        "Atributo": f"d20 ≤ la puntuación, corregida de {signed(-widest)} a {signed(widest)}. "
        "El 1 acierta siempre y el 20 falla siempre.",
        "Habilidad": "d20 + dificultad + trasfondo ≥ su valor. Para una proeza, fija un objetivo "
        f"de {lowest_set_target(rules)} o más.",
        "Enfrentada": f"d20 + lo que se aventaja al rival ≥ {checks.opposed_target}. Entre "
        "atributos aventaja el más alto; entre habilidades, la más baja. La de un monstruo es "
        f"{checks.monster_skill} - DG.",
        "Doble": "El mejor de 2d20 si es positiva; el peor si es negativa.",
    }
    return panel("Tiradas", rulings(texts, width), width)


def rounds(rules: Ruleset, width: float) -> list[Strip]:
    texts = {
        "Sorpresa": "1d6 por bando: con 1 o 2 pierde el primer asalto. Si la sufren los dos, el 2 "
        "actúa contra el 1, y con empate no actúa nadie.",
        "Iniciativa": "1d6 por bando, cada asalto. Con empate todo ocurre a la vez, y quien cae "
        "aún golpea.",
        "Daño": f"Un golpe quita al menos {rules.combat.least_damage} PG. Con 0 PG se muere.",
    }
    return panel("El asalto", rulings(texts, width), width)


def modifiers(rules: Ruleset, width: float) -> list[Strip]:
    bands, governs = rules.scores.modifier, rules.governs
    names = spans_of([band.up_to for band in bands], rules.scores.lowest)
    steps = [(name, signed(band.value)) for name, band in zip(names, bands, strict=True)]
    uses = [
        (governs.melee, "Ataque cuerpo a cuerpo, y daño cuerpo a cuerpo o con armas arrojadas."),
        (governs.missile, "Ataque con proyectiles y armas arrojadas."),
        (governs.hit_points, "Cada dado de golpe."),
        (governs.save, "Las salvaciones."),
    ]
    strips = [space(1), scale(("Atr.", "MOD."), steps), space(1)]
    for attribute, use in uses:
        strips += rulings({rules.attributes[attribute].short: use}, width)
    return panel("Modificadores", strips, width)


def attacks_and_saves(rules: Ruleset, width: float) -> list[Strip]:
    classes = rules.callings.values()
    heads: list[Head] = [("Nivel", 3, "centre"), *((it.name, 5, "centre") for it in classes)]
    columns = [[f"{signed(row.attack)} · {row.save}" for row in it.levels] for it in classes]
    rows = (
        [at + 1, *(column[at] if at < len(column) else "" for column in columns)]
        for at in range(max(map(len, columns)))
    )
    return panel("Ataque y TS", figures(heads, rows, width), width, "Bono de ataque · TS")


def turning(rules: Ruleset, width: float) -> list[Strip]:
    table = rules.turning
    levels = range(1, max((len(row.needs) for row in table.rows), default=0) + 1)
    heads: list[Head] = [("DG", 1.3, "left"), ("Ejemplo", 3, "left")]
    heads += [(str(level), 1, "centre") for level in levels]
    rows = (
        [row.hit_dice, row.example, *(str(row.needs[:it][-1]).replace("-", "—") for it in levels)]
        for row in table.rows
    )
    foot = (
        f"Con {table.dice} ≥ la cifra huyen {table.flee_rounds} asaltos. D: destruidos sin tirar."
    )
    strips = [*figures(heads, rows, width), *reminder(foot, width)]
    return panel("Expulsar muertos vivientes", strips, width, "Por nivel")


def classless(rules: Ruleset, width: float) -> list[Strip]:
    found = (it.row(1) for it in rules.classes.values() if it.monster_dice is not None)
    steps = [(row.hit_dice, f"{signed(row.attack)} · {row.save}") for row in found]
    if not steps:
        return []
    return panel(
        "Sin clase", [space(1), scale(("DG", "A·TS"), steps)], width, "Bono de ataque · TS"
    )


def weapons(rules: Ruleset, width: float) -> list[Strip]:
    heads: list[Head] = [("Arma", 9, "left"), ("Daño", 3, "centre")]
    heads += [("Alcance", 4, "centre"), ("Disparos", 4, "centre")]
    wares = sorted(rules.items.values(), key=lambda it: (bool(it.fires), sort_key(it.name)))
    rows = (
        [it.name + "*" * it.two_handed, it.damage, it.range or "", it.rate if it.range else ""]
        for it in wares
        if it.damage
    )
    ranges = listed(
        f"{signed(band.bonus)} hasta el alcance" + f" ×{times}" * (times > 1)
        for times, band in enumerate(rules.combat.ranges, start=1)
    )
    strips = [
        *figures(heads, rows, width),
        *reminder(f"* A dos manos. Al ataque, {ranges}.", width),
    ]
    return panel("Armas", strips, width, "Alcance en pies; disparos por asalto")


def armour(rules: Ruleset, width: float) -> list[Strip]:
    bare = rules.combat.unarmoured
    heads: list[Head] = [("Protección", 6, "left"), ("CA", 3, "centre"), ("Peso", 2, "centre")]
    worn = (it for it in rules.items.values() if it.kind in ("armour", "shield"))
    rows = [("Ninguna", armour_text(bare), "")]
    for it in sorted(worn, key=lambda it: (it.kind, it.protection)):
        added = f"{signed(-it.protection)} [{signed(it.protection)}]"
        value = added if it.kind == "shield" else armour_text(bare + it.protection)
        rows.append((it.name, value, str(it.weight or "")))
    return panel("Armaduras", figures(heads, rows, width), width, "Pesos en monedas")
