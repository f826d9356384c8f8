"""Our line icons, tinted from the theme."""

from PySide6.QtGui import QIcon, QPixmap

import swdesk_resources
from swdesk_ui.theme import colours


def icon(name: str, colour: str = "", size: int = 48) -> QIcon:
    drawing = (swdesk_resources.ROOT / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    drawing = drawing.replace("currentColor", colour or colours().accent)
    picture = QPixmap()
    picture.loadFromData(drawing.replace("<svg", f'<svg width="{size}" height="{size}"').encode())
    return QIcon(picture)
