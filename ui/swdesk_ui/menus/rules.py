"""The «Reglas» menu."""

from swdesk_ui.commands.command import Menu

RULES: Menu = []
