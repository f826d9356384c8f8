"""Every command that needs an open campaign, by menu."""

from collections.abc import Callable
from dataclasses import dataclass

from swdesk.rules.character import Character
from swdesk.rules.tracks import live_tracks
from swdesk_ui.commands import characters
from swdesk_ui.dialogs.item import ItemDialog
from swdesk_ui.panels.character.shop import open_shop
from swdesk_ui.session import Session
from swdesk_ui.workspace import Workspace

Condition = Callable[[Session], object]


@dataclass(frozen=True)
class Command:
    """`tool` is its icon and short name on the toolbar, if it is there."""

    text: str
    run: Callable[[Workspace], object]
    shortcut: str = ""
    when: Condition = lambda session: True
    tool: tuple[str, str] | None = None


def _one(condition: Callable[[Character], object] = lambda character: True) -> Condition:
    return lambda session: session.current and condition(session.current)


def _any(session: Session) -> object:
    return session.selection or session.selected_groups


def _populated(session: Session) -> object:
    return session.campaign.characters


def _two_tracks(session: Session) -> object:
    return session.current and len(live_tracks(session.current, session.rules)) > 1


def _tab(name: str, index: int) -> Command:
    return Command(name, lambda desk: desk.sheet.tabs.show_tab(name), f"Ctrl+{index + 1}", _one())


UNDO = Command(
    "&Deshacer",
    lambda desk: desk.session.campaign.undo(),
    "Ctrl+Z",
    lambda session: session.campaign.step_label(),
    ("undo", "Deshacer"),
)
REDO = Command(
    "&Rehacer",
    lambda desk: desk.session.campaign.redo(),
    "Ctrl+Y; Ctrl+Shift+Z",
    lambda session: session.campaign.step_label(redo=True),
    ("redo", "Rehacer"),
)
CREATE = Command("&Nuevo personaje…", characters.create, "Ctrl+N", tool=("person_new", "Nuevo"))
GENERATE = Command("&Generar al azar…", characters.generate, "Ctrl+G", tool=("die", "Al azar"))
RENAME = Command("Re&nombrar", characters.rename, "F2", _any)
DUPLICATE = Command("D&uplicar", characters.duplicate, "Ctrl+U", _one())
MOVE = Command("&Mover a un grupo…", characters.move, "Ctrl+M", _any)
DELETE = Command("&Eliminar", characters.delete, when=_any)
ADD_GROUP = Command("Nuevo &grupo", characters.add_group, "Ctrl+Shift+G")
COPY_TEXT = Command("&Copiar como texto", characters.copy_as_text, "Ctrl+Shift+C", _any)
SHOP = Command(
    "&Tienda…",
    lambda desk: open_shop(desk, desk.sheet.subject),
    "Ctrl+B",
    _one(),
    ("shop", "Tienda"),
)
REST = Command("De&scansar…", characters.rest, "Ctrl+E", _populated, ("rest", "Descansar"))
PRINT = Command(
    "&Hojas de personaje en PDF…",
    characters.export_pdf,
    "Ctrl+P",
    _populated,
    ("print", "Imprimir"),
)
SET_DAY = Command("Cambiar el d&ía…", characters.set_day)

Menu = list[Command | None]

MENUS: dict[str, Menu] = {
    "&Edición": [
        *(UNDO, REDO, None),
        Command("&Buscar en la plantilla", lambda desk: desk.roster.take_focus(), "Ctrl+F"),
        *(ADD_GROUP, None, RENAME, DUPLICATE, MOVE, DELETE, None, COPY_TEXT),
    ],
    "&Personaje": [
        *(CREATE, GENERATE, None),
        Command("&Herir o curar", characters.edit_hit_points, "Ctrl+H", _one()),
        Command("Dar por &muerto", characters.kill, when=_one(lambda it: not it.dead)),
        Command("Devolver a la &vida", characters.revive, when=_one(lambda it: it.dead)),
        None,
        SHOP,
        Command(
            "Añadir un &objeto…",
            lambda desk: ItemDialog(desk, desk.sheet.subject).open(),
            when=_one(),
        ),
        None,
        Command(
            "&Subir de nivel…", lambda desk: desk.sheet.header.open_level_up(), "Ctrl+L", _one()
        ),
        Command(
            "&Perder un nivel", characters.lose_level, when=_one(lambda it: it.track.level > 1)
        ),
        Command("Pasar a su otra &clase", characters.switch_track, when=_two_tracks),
        Command("&Dados de golpe y PG máximos…", characters.edit_hit_dice, when=_one()),
        Command("&Ajuste manual…", characters.adjust, "Ctrl+J", _one()),
        Command(
            "Volver a mostrar los av&isos",
            characters.reconsider_warnings,
            when=_one(lambda it: it.accepted_warnings),
        ),
        None,
        Command(
            "Elegir un &retrato…", lambda desk: desk.sheet.header.portrait.choose(), when=_one()
        ),
        Command(
            "&Quitar el retrato",
            lambda desk: desk.sheet.header.portrait.remove(),
            when=_one(lambda it: it.portrait_id),
        ),
    ],
    "&Mesa": [
        Command("Tirar &dados", lambda desk: desk.dice.take_focus(), "Ctrl+D"),
        Command("&Tirar con opciones…", characters.roll, "Ctrl+T", _one()),
        *(None, REST, SET_DAY),
    ],
    "&Imprimir": [PRINT],
    "&Ver": [
        *(
            _tab(name, index)
            for index, name in enumerate(
                ("Combate", "Habilidades", "Equipo", "Conjuros", "Notas", "Historial")
            )
        ),
        None,
    ],
}
TOOLBAR: Menu = [CREATE, GENERATE, None, UNDO, REDO, None, SHOP, REST, None, PRINT]
ROSTER_MENU: Menu = [
    RENAME,
    DUPLICATE,
    MOVE,
    DELETE,
    None,
    COPY_TEXT,
    PRINT,
    None,
    CREATE,
    GENERATE,
    ADD_GROUP,
]
