"""Where recruits come from: a settlement's candidates, a trade, or the roster."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from swdesk.campaign import roster
from swdesk.rules import contracts, health, recruits
from swdesk.rules.character import Character
from swdesk.rules.derived import calling
from swdesk.rules.items import item_line
from swdesk.rules.money import GOLD, fewest_coins
from swdesk.text import fold, matches
from swdesk_ui.models.rows import Column
from swdesk_ui.session import Session
from swdesk_ui.widgets.basics import STRETCH, Label, button, column, form, row, shares
from swdesk_ui.widgets.fields import Choice, Line, Spin, names_of
from swdesk_ui.widgets.rows_view import RowsView, SearchLine


class Source(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.rules = session, session.rules

    def recruits(self) -> list[Character]:
        raise NotImplementedError

    def price(self) -> int:
        return 0

    def _listing(self, name: str, hint: str) -> RowsView[Character]:
        rules = self.rules
        view = RowsView[Character](
            name,
            [
                Column("Nombre", lambda it: it.name, stretch=True),
                Column("Qué es", lambda it: calling(it, rules)),
                Column("PG", lambda it: str(health.hit_points(it, rules)), numeric=True),
                Column(
                    "Pide",
                    lambda it: str(fewest_coins(contracts.usual_terms(it, rules).wage)),
                    numeric=True,
                ),
            ],
            key=lambda it: (it.id, it.name),
            hint=hint,
        )
        view.moved.connect(self.changed)
        return view


class Candidates(Source):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.settlement = Choice(
            "Dónde busca", names_of(self.rules.settlements), lambda _: self.search()
        )
        self.settlement.setCurrentIndex(len(self.rules.settlements) // 2)
        self.found = self._listing("Candidatos", "No queda nadie. Busca otra vez.")
        self.portrayal = Label(wrap=True)
        self.portrayal.setMinimumHeight(self.fontMetrics().lineSpacing() * 5)
        where = row(self.settlement, button("B&uscar otra vez", self.search), STRETCH)
        self.setLayout(shares(column(where, self.found, self.portrayal, margin=4), 0, 1))
        self.changed.connect(self._portray)
        self.search()

    def search(self) -> None:
        settlement = self.rules.settlements[self.settlement.key]
        self.found.show_rows(recruits.candidates(self.rules, settlement, self.session.dice))
        self.found.go_to(0)

    def recruits(self) -> list[Character]:
        return [self.found.current] if self.found.current else []

    def strike_off(self) -> None:
        self.found.show_rows([it for it in self.found.table.rows if it is not self.found.current])

    def _portray(self) -> None:
        lines = []
        for candidate in self.recruits():
            scores = (
                f"{it.short} {candidate.scores[it.id]}" for it in self.rules.attributes.values()
            )
            gear = ", ".join(item_line(item, self.rules) for item in candidate.items)
            lines = [candidate.notes, "   ".join(scores), f"Lleva: {gear}."]
        self.portrayal.setText("\n".join(lines))


class ByTrade(Source):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.trade = Choice("Oficio o animal", names_of(self.rules.trades))
        self.count = Spin("Cuántos", 1, recruits.MAX_RECRUITS, 1)
        self.name = Line("Nombre", "Al azar")
        self.purchase = QCheckBox()
        self.purchase.setChecked(True)
        fields = form(
            ("&Oficio o animal", self.trade),
            ("Cuán&tos", self.count),
            ("&Nombre", self.name),
            ("", self.purchase),
        )
        self.setLayout(column(fields, STRETCH, margin=8))
        self.trade.currentIndexChanged.connect(self._roll)
        self.count.valueChanged.connect(self._roll)
        self._roll()

    def recruits(self) -> list[Character]:
        name = self.name.text().strip()
        if not name:
            return self._squad
        numbered = len(self._squad) > 1
        return [
            replace(it, name=f"{name} {at}" if numbered else name)
            for at, it in enumerate(self._squad, 1)
        ]

    def price(self) -> int:
        return self._full_price() if self.purchase.isChecked() else 0

    def _full_price(self) -> int:
        return self.rules.trades[self.trade.key].price * GOLD * self.count.value()

    def _roll(self) -> None:
        trade = self.rules.trades[self.trade.key]
        self._squad = recruits.squad(self.rules, trade, self.count.value(), self.session.dice)
        self.purchase.setText(f"El patrón paga su precio: {fewest_coins(self._full_price())}")
        self.purchase.setHidden(not trade.price)
        self.changed.emit()


class FromRoster(Source):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.free = self._listing("Personajes sin patrón", "No hay nadie libre con ese nombre.")
        self.search = SearchLine("Buscar en la plantilla…", self.free)
        self.setLayout(column(self.search, self.free, margin=4))
        self.search.textChanged.connect(self._filter)
        self._filter()

    def recruits(self) -> list[Character]:
        return [self.free.current] if self.free.current else []

    def _filter(self) -> None:
        free = [
            it for it in roster.everyone(self.session.campaign) if not it.contract and not it.dead
        ]
        free.sort(key=lambda it: it.kind == "adventurer")
        self.free.show_rows([it for it in free if matches(self.search.text(), fold(it.name))])
