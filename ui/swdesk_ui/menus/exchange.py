"""The entries of «Archivo» that bring characters in and take them out."""

from swdesk_ui.commands.command import Menu

EXCHANGE: Menu = []
