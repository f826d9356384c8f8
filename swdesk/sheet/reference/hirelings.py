"""Hiring retainers and keeping them."""

from swdesk.rules.ruleset import ResultTable, Ruleset, band_value
from swdesk.sheet.drawing.blocks import panel, reminder
from swdesk.sheet.drawing.flow import Strip
from swdesk.sheet.drawing.tables import Head
from swdesk.sheet.reference.setting import figures, folded, spans_of
from swdesk.text import signed, thousands


def leadership(rules: Ruleset, width: float) -> list[Strip]:
    table = rules.leadership
    limits = sorted({band.up_to for band in (*table.retainers, *table.loyalty)})
    heads: list[Head] = [(it, 1, "centre") for it in (_score(rules), "Máximo", "Lealtad")]
    rows = (
        [name, band_value(table.retainers, limit), signed(band_value(table.loyalty, limit))]
        for name, limit in zip(spans_of(limits, rules.scores.lowest), limits, strict=True)
    )
    return panel("Figurantes", figures(heads, rows, width), width, "Según el patrón")


def loyalty(rules: Ruleset, width: float) -> list[Strip]:
    added = f"lealtad por {_score(rules)} + trato + arrastre"
    return _results("Lealtad", rules.service.loyalty, added, width)


def morale(rules: Ruleset, width: float) -> list[Strip]:
    return _results("Moral", rules.service.morale, f"lealtad por {_score(rules)} + trato", width)


def reaction(rules: Ruleset, width: float) -> list[Strip]:
    offers = [band.value for band in rules.service.offer_modifier]
    added = f"la oferta, de {signed(min(offers))} a {signed(max(offers))}"
    return _results("Reacción", rules.service.reaction, added, width)


def treatment(rules: Ruleset, width: float) -> list[Strip]:
    heads: list[Head] = [("Suma", 1, "centre"), ("Por", 5, "left")]
    events = [(it.value, it.name) for it in rules.treatments.values()]
    events.append((rules.service.unpaid_week, "Cada semana sin cobrar"))
    rows = ((signed(value), name) for value, name in sorted(events, key=lambda it: -it[0]))
    return panel("Trato", figures(heads, rows, width), width, "Se acumula")


def wages(rules: Ruleset, width: float) -> list[Strip]:
    heads: list[Head] = [("Oficio", 3, "left"), ("po", 1.3, "centre")]
    trades = (it for it in rules.trades.values() if not it.race)
    rows = [(it.name + "*" * (not it.counts), thousands(it.wage)) for it in trades]
    service = rules.service
    foot = (
        f"* No ocupa plaza. Con clase: {service.follower_wage} po por nivel y un "
        f"{service.follower_share} % de parte. Quien no es humano pide el "
        f"{service.non_human_wage} %."
    )
    strips = [*folded(heads, rows, width, 2), *reminder(foot, width)]
    return panel("Salarios", strips, width, "A la semana")


def _score(rules: Ruleset) -> str:
    return rules.attributes[rules.governs.leadership].short


def _results(title: str, table: ResultTable, added: str, width: float) -> list[Strip]:
    heads: list[Head] = [("Total", 1, "centre"), ("Resultado", 2.6, "left")]
    rows = (
        [totals, f"{it.name}: {it.answer}" if it.answer else it.name]
        for totals, it in zip(
            spans_of([r.up_to for r in table.results]), table.results, strict=True
        )
    )
    return panel(title, figures(heads, rows, width), width, f"{table.dice} + {added}")
