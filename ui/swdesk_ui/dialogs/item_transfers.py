"""Giving and selling items, and putting coins away."""

from PySide6.QtWidgets import QWidget

from swdesk.campaign import roster, treasury
from swdesk.errors import SwdeskError
from swdesk.rules import inventory
from swdesk.rules.character import Character, Item
from swdesk.rules.items import item_name, resale_price
from swdesk.rules.money import NAMES, coins_of, fewest_coins, read_price
from swdesk.text import shortened, thousands
from swdesk_ui.dialogs.base import Dialog
from swdesk_ui.session import Session
from swdesk_ui.subject import Subject
from swdesk_ui.widgets.basics import Label, form
from swdesk_ui.widgets.fields import Choice, Line, Spin
from swdesk_ui.widgets.toast import Toast


def _quantity(item: Item) -> Spin:
    return Spin("Cantidad", min(1, item.quantity), item.quantity, item.quantity)


class GiveDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, giver: Character, item: Item) -> None:
        others = [it for it in roster.everyone(session.campaign) if it.id != giver.id]
        if not others:
            raise SwdeskError("No hay nadie más en la campaña a quien dárselo.")
        super().__init__(parent, "Dar un objeto", "Dar")
        self._session, self._giver, self._item = session, giver, item
        self.heading.setText(f"Dar «{item_name(item, session.rules)}»")
        others.sort(key=lambda other: other.group_id != giver.group_id)
        self.receiver = Choice("A quién", {other.id: other.name for other in others})
        self.quantity = _quantity(item)
        self.lay_out(form(("&A quién", self.receiver), ("&Cantidad", self.quantity)))

    def confirm(self) -> None:
        giver, item = self._giver.id, self._item.id
        treasury.give_item(
            self._session.campaign,
            ("character", giver),
            item,
            self.quantity.value(),
            ("character", self.receiver.key),
        )


def give_by_drag(
    origin: QWidget, session: Session, giver_id: int, item_id: int, receiver_id: int
) -> None:
    """One of a kind goes at once; of a stack, ask how many."""
    campaign = session.campaign
    giver = campaign.character(giver_id)
    item = inventory.find_item(giver.items, item_id)
    if item.quantity > 1 and receiver_id != giver_id:
        dialog = GiveDialog(origin, session, giver, item)
        dialog.receiver.select(receiver_id)
        dialog.quantity.setFocus()
        dialog.quantity.selectAll()
        dialog.open()
        return
    treasury.give_item(
        campaign, ("character", giver_id), item_id, item.quantity, ("character", receiver_id)
    )
    receiver = shortened(campaign.character(receiver_id).name)
    given = f"{receiver} recibe «{shortened(item_name(item, session.rules))}»."
    Toast.of(origin).say(given, ("Deshacer", campaign.undo))


class SellDialog(Dialog):
    def __init__(self, parent: QWidget, subject: Subject, item: Item) -> None:
        super().__init__(parent, "Vender un objeto", "Vender")
        self._subject, self._item = subject, item
        self.heading.setText(f"Vender «{item_name(item, subject.rules)}»")
        self.quantity = _quantity(item)
        self.price = Line("Precio")
        rule = (
            f"Se propone el {subject.rules.money.resale_percent} % del precio de tienda, o el "
            "valor propio del objeto. Escribe otro si han regateado."
        )
        fields = form(("&Cantidad", self.quantity), ("&Precio total", self.price))
        self.lay_out(fields, Label(rule, "muted", wrap=True))
        self.quantity.valueChanged.connect(self._propose)
        self._propose()

    def confirm(self) -> None:
        price = read_price(self.price.text(), "Precio")
        label = f"Vender {shortened(item_name(self._item, self._subject.rules))}"
        self._subject.apply(label, inventory.sell, self._item.id, self.quantity.value(), price)

    def _propose(self) -> None:
        price = resale_price(self._item, self._subject.rules, self.quantity.value())
        self.price.setText(str(fewest_coins(price)))


class SavingsDialog(Dialog):
    def __init__(self, parent: QWidget, subject: Subject) -> None:
        super().__init__(parent, "Dinero guardado", "Guardar")
        self._subject = subject
        character = subject.character
        owned, stored = (character.purse + character.savings).by_kind(), character.savings.by_kind()
        self.coins = {
            kind: Spin(name, 0, owned[kind], stored[kind], f" de {thousands(owned[kind])}")
            for kind, name in NAMES.items()
        }
        question = Label(
            "¿Cuántas monedas deja en casa o en la montura? Esas no le pesan.", wrap=True
        )
        self.lay_out(question, form(*((NAMES[kind], spin) for kind, spin in self.coins.items())))

    def confirm(self) -> None:
        savings = coins_of({kind: spin.value() for kind, spin in self.coins.items()})
        self._subject.apply("Guardar o retirar dinero", inventory.set_savings, savings)
