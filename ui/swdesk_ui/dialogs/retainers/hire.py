"""«Contratar»."""

from PySide6.QtWidgets import QTabWidget, QWidget

from swdesk.campaign import retainers
from swdesk.errors import SwdeskError
from swdesk.rules import contracts, recruits
from swdesk.text import counted, shortened
from swdesk_ui.dialogs.base import Dialog
from swdesk_ui.dialogs.retainers.sources import ByTrade, Candidates, FromRoster, Source
from swdesk_ui.dialogs.retainers.terms import TermsFields, employers
from swdesk_ui.session import Session
from swdesk_ui.widgets.basics import STRETCH, Label, button, card, column, restyle, row, shares
from swdesk_ui.widgets.fields import Choice, Line
from swdesk_ui.widgets.toast import Toast, attempt


class HireDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        able = employers(session)
        if not able:
            raise SwdeskError("Antes hace falta un personaje que pueda contratar.")
        super().__init__(parent, "Contratar", "Contratar")
        self._session = session
        self.candidates = Candidates(session)
        self._sources: dict[str, Source] = {
            "Candidatos": self.candidates,
            "A medida": ByTrade(session),
            "De la plantilla": FromRoster(session),
        }
        self.tabs = QTabWidget()
        for title, source in self._sources.items():
            self.tabs.addTab(source, title)
            source.changed.connect(self._propose)
        self.employer = Choice("Patrón", able)
        if current := session.current:
            self.employer.select(current.employer_id or current.id)
        self.offer = TermsFields()
        self.offer.fields.insertRow(0, "&Patrón", self.employer)
        self.places = Label(wrap=True)
        self.real_faces = Line("Dados reales", "Dados reales, si los hay")
        self.react = button("Tirar la &reacción", lambda: attempt(self, self._roll_reaction))
        self.reaction = Label(wrap=True)
        self.another = button("Contratar y seguir", lambda: attempt(self, self._hire_and_stay))
        offer = column(
            Label("LA OFERTA", "overline"),
            self.offer,
            self.places,
            row(self.react, self.real_faces),
            self.reaction,
            STRETCH,
            spacing=10,
        )
        self.lay_out(shares(row(self.tabs, card(offer), spacing=14), 3, 2), beside=(self.another,))
        self.resize(980, 540)
        self.tabs.currentChanged.connect(self._propose)
        self.employer.currentIndexChanged.connect(self._count_places)
        self.offer.counts.toggled.connect(self._count_places)
        self._propose()
        self.candidates.found.setFocus()

    @property
    def _source(self) -> Source:
        return list(self._sources.values())[self.tabs.currentIndex()]

    def confirm(self) -> None:
        self._hire(self.parentWidget() or self)

    def _hire(self, told: QWidget) -> None:
        campaign, source = self._session.campaign, self._source
        hired = retainers.hire(
            campaign, self.employer.key, source.recruits(), self.offer.terms(), source.price()
        )
        employer = campaign.character(self.employer.key)
        who = shortened(hired[0].name) if len(hired) == 1 else counted(len(hired), "figurante")
        over = [
            it.text
            for it in retainers.breaches(campaign, employer)
            if it.key.startswith("retainers")
        ]
        Toast.of(told).say(" ".join([f"{shortened(employer.name)} contrata a {who}.", *over]))

    def _hire_and_stay(self) -> None:
        self._hire(self)
        self.candidates.strike_off()
        self._count_places()

    def _propose(self) -> None:
        chosen = self._source.recruits()
        if chosen:
            self.offer.show_terms(contracts.usual_terms(chosen[0], self._session.rules))
        for each in (self.ok, self.react, self.offer):
            each.setEnabled(bool(chosen))
        self.another.setEnabled(bool(chosen) and self._source is self.candidates)
        self.reaction.clear()
        self._count_places()

    def _count_places(self) -> None:
        campaign, rules = self._session.campaign, self._session.rules
        employer = campaign.character(self.employer.key)
        taken = contracts.places_taken(retainers.staff_of(campaign, [employer.id]))
        taken += len(self._source.recruits()) if self.offer.counts.isChecked() else 0
        over = contracts.limit_breach(employer, rules, taken)
        within = f"Plazas ocupadas tras contratar: {contracts.places_text(employer, rules, taken)}."
        self.places.setText(f"Aviso. {over.text}" if over else within)
        restyle(self.places, "tone", "bad" if over else "")

    def _roll_reaction(self) -> None:
        rules, candidate = self._session.rules, self._source.recruits()[0]
        asked = contracts.usual_terms(candidate, rules).wage
        check = recruits.reaction_check(candidate, rules, asked, self.offer.terms().wage)
        outcome = self._session.roll_as_set_up(check, self.real_faces.text())
        answer = rules.service.reaction.result(outcome.total).answer
        self.reaction.setText(f"{outcome.verdict}: {answer}.\n{outcome.detail} = {outcome.total}")
        self.real_faces.clear()
