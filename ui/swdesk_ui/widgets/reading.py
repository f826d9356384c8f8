"""Text to be read."""

from PySide6.QtWidgets import QPlainTextEdit


class Reading(QPlainTextEdit):
    """Plain text that can be scrolled and copied."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setMinimumHeight(60)
