"""What the menus and the panels' buttons do, a module per area.

Each module loads when first used, with its dialogs, which keeps them out of the start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from swdesk_ui.commands import characters, party, retainers

__all__ = ["characters", "party", "retainers"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")
