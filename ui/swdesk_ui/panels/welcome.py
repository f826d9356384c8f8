"""What the window shows while no campaign is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from swdesk.text import shortened
from swdesk_ui import preferences
from swdesk_ui.icons import icon
from swdesk_ui.widgets.basics import STRETCH, Label, button, column, holder, no_mnemonic, row
from swdesk_ui.widgets.numbers import Action


def invitation(title: str, text: str, *choices: QWidget) -> QWidget:
    """An empty page that says what to do next."""
    emblem = Label()
    emblem.setPixmap(icon("die", size=160).pixmap(72))
    labels = (emblem, Label(title, "title"), Label(text, "muted", wrap=True))
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    centre = holder(column(*labels, *choices, spacing=10))
    centre.setFixedWidth(380)
    return holder(column(STRETCH, row(STRETCH, centre, STRETCH), STRETCH))


def welcome_page(
    sample: Action, new: Action, browse: Action, open_file: Callable[[Path], object]
) -> QWidget:
    recent = [
        button(no_mnemonic(shortened(path.stem)), partial(open_file, path), "link", str(path))
        for path in preferences.recent_files()[:5]
        if path.exists()
    ]
    return invitation(
        "Tu mesa, en orden",
        "Personajes, dados y hojas para imprimir. Cada campaña es un archivo de tu ordenador: "
        "todo se guarda solo y todo se puede deshacer. Si ya tienes una, arrástrala hasta aquí.",
        button("Probar con la campaña de ejemplo", sample, "primary"),
        button("Nueva campaña…", new),
        button("Abrir una campaña…", browse),
        *recent,
    )
