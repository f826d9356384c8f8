"""The one error that users see."""


class SwdeskError(Exception):
    """A refusal. Its text is Spanish and names the cause; nothing was changed."""
