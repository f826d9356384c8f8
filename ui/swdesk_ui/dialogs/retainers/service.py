"""Dialogs about one retainer's service: the contract, treatment and promotion."""

from PySide6.QtWidgets import QWidget

from swdesk.campaign import retainers
from swdesk.rules import contracts, creation, tracks
from swdesk.rules.character import Character
from swdesk.rules.loyalty import MAX_TREATMENT
from swdesk.rules.money import fewest_coins
from swdesk.rules.world import MAX_DAY
from swdesk.text import counted, signed, thousands
from swdesk_ui.dialogs.base import Dialog
from swdesk_ui.dialogs.retainers.terms import TermsFields, employers
from swdesk_ui.session import Session
from swdesk_ui.widgets.basics import Label, form
from swdesk_ui.widgets.fields import Choice, Line, Spin, names_of


class ContractDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, retainer: Character) -> None:
        contract = contracts.contract_of(retainer)
        super().__init__(parent, "Contrato", "Guardar")
        self._session, self._retainer = session, retainer
        self.heading.setText(f"Contrato de {retainer.name}")
        present = retainers.employer_of(session.campaign, retainer)
        self.employer = Choice(
            "Patrón", {present.id: present.name} | employers(session, [retainer.id])
        )
        self.offer = TermsFields()
        self.offer.show_terms(contracts.terms_of(contract))
        self.hired_day = Spin("Contratado el día", 1, MAX_DAY, contract.hired_day)
        self.paid_until = Spin("Pagado hasta el día", 1, MAX_DAY, contract.paid_until)
        self.offer.fields.insertRow(0, "&Patrón", self.employer)
        self.offer.fields.addRow("&Contratado el día", self.hired_day)
        self.offer.fields.addRow("Pagado &hasta el día", self.paid_until)
        note = f"Hoy es el día {thousands(session.campaign.settings.day)}."
        if contract.debt:
            note += f" Además se le deben {fewest_coins(contract.debt)} de antes."
        self.lay_out(self.offer, Label(note, "muted", wrap=True))

    def confirm(self) -> None:
        dates = (self.hired_day.value(), self.paid_until.value())
        retainers.amend(
            self._session.campaign, self._retainer.id, self.employer.key, self.offer.terms(), dates
        )


class TreatmentDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, treated: list[Character]) -> None:
        super().__init__(parent, "Anotar el trato", "Anotar")
        self._session, self._treated = session, treated
        who = treated[0].name if len(treated) == 1 else counted(len(treated), "figurante")
        self.heading.setText(f"Trato a {who}")
        usual = {
            it.id: f"{it.name} ({signed(it.value)})" for it in session.rules.treatments.values()
        }
        self.kind = Choice("Qué ha pasado", usual | {"": "Otra cosa"}, self._fill)
        self.reason = Line("Motivo")
        self.value = Spin("Efecto en su lealtad", -MAX_TREATMENT, MAX_TREATMENT)
        self.day = Spin("Día", 1, MAX_DAY, session.campaign.settings.day)
        self.lay_out(
            form(
                ("&Qué ha pasado", self.kind),
                ("&Motivo", self.reason),
                ("&Efecto", self.value),
                ("&Día", self.day),
            )
        )
        self._fill(self.kind.key)

    def confirm(self) -> None:
        ids = [retainer.id for retainer in self._treated]
        retainers.treat(
            self._session.campaign, ids, self.day.value(), self.value.value(), self.reason.text()
        )

    def _fill(self, kind: str) -> None:
        usual = self._session.rules.treatments.get(kind)
        self.reason.setText(usual.name if usual else "")
        self.value.setValue(usual.value if usual else 1)


class PromoteDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, retainer: Character) -> None:
        super().__init__(parent, "Ascender a Aventurero", "Ascender")
        self._session, self._retainer = session, retainer
        rules = session.rules
        self.heading.setText(f"{retainer.name} sale de aventura")
        self.character_class = Choice("Clase", names_of(rules.callings))
        allowed = list(rules.races[retainer.race].classes)
        if tracks.is_classless(retainer, rules):
            self.character_class.select(creation.best_classes(retainer, rules, allowed)[0])
        else:
            self.character_class.select(retainer.track.class_id)
        self.player = Line("Jugador", text=retainer.player)
        xp = thousands(retainer.track.xp)
        note = f"Conserva su historial, su equipo y sus {xp} PX. Su contrato termina."
        if owed := contracts.arrears(retainer, rules, session.campaign.settings.day):
            note += (
                f" Aún se le deben {fewest_coins(owed)}: si no cobra antes, solo quedará anotado."
            )
        fields = form(("&Clase", self.character_class), ("&Jugador", self.player))
        self.lay_out(fields, Label(note, "muted", wrap=True))

    def confirm(self) -> None:
        session = self._session
        retainers.promote(
            session.campaign,
            self._retainer.id,
            self.character_class.key,
            self.player.text(),
            session.dice,
        )
