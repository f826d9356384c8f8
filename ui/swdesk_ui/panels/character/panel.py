"""The sheet of the selected character."""

from PySide6.QtWidgets import QTabWidget, QWidget

from swdesk_ui.panels.character.combat import Combat
from swdesk_ui.panels.character.equipment import Equipment
from swdesk_ui.panels.character.header import Header
from swdesk_ui.panels.character.notes import History, Notes
from swdesk_ui.panels.character.scores import Scores
from swdesk_ui.panels.character.skills import SkillsEditor
from swdesk_ui.panels.character.spells import SpellsEditor
from swdesk_ui.panels.character.vitals import Vitals
from swdesk_ui.panels.character.warnings import Warnings
from swdesk_ui.subject import Selected
from swdesk_ui.widgets.basics import column


class CharacterPanel(QWidget):
    def __init__(self, subject: Selected) -> None:
        super().__init__()
        self.subject = subject
        self.header = Header(subject)
        self.vitals = Vitals(subject)
        self.scores = Scores(subject)
        self.warnings = Warnings(subject)
        self.combat = Combat(subject)
        self.skills = SkillsEditor(subject)
        self.equipment = Equipment(subject)
        self.spells = SpellsEditor(subject)
        self.notes = Notes(subject)
        self.history = History(subject)
        self.tabs = QTabWidget()
        self.tabs.setProperty("role", "card")
        self.tabs.addTab(self.combat, "Combate")
        self.tabs.addTab(self.skills, "Habilidades")
        self.tabs.addTab(self.equipment, "Equipo")
        self.tabs.addTab(self.spells, "Conjuros")
        self.tabs.addTab(self.notes, "Notas")
        self.tabs.addTab(self.history, "Historial")
        layout = column(self.header, self.vitals, self.scores, self.warnings, self.tabs, spacing=5)
        layout.setStretchFactor(self.tabs, 1)
        self.setLayout(layout)

    def show_tab(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self.tabs.tabBar().setFocus()
