"""What the menus and the panels' buttons do, a module per area.

Each module loads when first used, with its dialogs, which keeps them out of the start.
"""

from typing import TYPE_CHECKING

from swdesk_ui.lazy import submodules_on_demand

if TYPE_CHECKING:
    from swdesk_ui.commands import adventure, characters, combat, exchange, party, retainers, rules

__all__ = ["adventure", "characters", "combat", "exchange", "party", "retainers", "rules"]
__getattr__ = submodules_on_demand(__name__, __all__)
