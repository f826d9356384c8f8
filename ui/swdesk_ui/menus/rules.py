"""The «Reglas» menu."""

from swdesk_ui import commands
from swdesk_ui.commands.command import Command, Menu, in_secret

# The preview counts secret bonuses, and names the referee's encounters.
_PRIVATE = in_secret(lambda session: True)

RULES: Menu = [
    Command("&Consultar las reglas", lambda desk: commands.rules.look_up(desk)),
    None,
    Command("&Reglas de la casa…", lambda desk: commands.rules.edit_options(desk), when=_PRIVATE),
    Command("&Paquetes de reglas…", lambda desk: commands.rules.edit_packs(desk), when=_PRIVATE),
    Command("C&argar un paquete…", lambda desk: commands.rules.load_pack(desk), when=_PRIVATE),
    None,
    Command(
        "&Imprimir la hoja para los jugadores…", lambda desk: commands.rules.print_handout(desk)
    ),
]
