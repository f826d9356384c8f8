"""swdesk: a character manager for referees of old-school fantasy games.

The names in `__all__` are the public API, described in docs/api.md. Every submodule is
internal, and may change in any release.
"""

from swdesk.api import export_pdf, generate, list_names, roll
from swdesk.errors import SwdeskError

__all__ = ["SwdeskError", "export_pdf", "generate", "list_names", "roll"]
