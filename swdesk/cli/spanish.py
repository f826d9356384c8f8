"""An argparse that speaks Spanish, and refuses with our own error."""

import argparse
import re
from collections.abc import Callable
from typing import Any, NoReturn

from swdesk.errors import SwdeskError
from swdesk.text import read_integer

_COMPLAINTS = {
    r"the following arguments are required: (.*)": r"Falta \1.",
    r"unrecognized arguments: (.*)": r"Sobra o no se conoce: \1.",
    r"argument (\S+): expected one argument": r"Falta el valor de \1.",
    r"argument \S+: invalid choice: '?(.*?)'? \(choose from .*": r"No existe la orden «\1».",
    r"argument (\S+): ignored explicit argument .*": r"\1 no lleva valor.",
}


class _Formatter(argparse.HelpFormatter):
    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        super().add_usage(usage, actions, groups, "uso: " if prefix is None else prefix)


class SpanishParser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # No abbreviations: a later flag would make one that works today ambiguous.
        super().__init__(**options, add_help=False, allow_abbrev=False, formatter_class=_Formatter)
        self._positionals.title = "argumentos"
        self._optionals.title = "opciones"
        self.add_argument("-h", "--help", action="help", help="muestra esta ayuda")

    def error(self, message: str) -> NoReturn:
        found = ((re.fullmatch(it, message, re.DOTALL), text) for it, text in _COMPLAINTS.items())
        complaint = next((it.expand(text) for it, text in found if it), "No se entiende la orden.")
        raise SwdeskError(f"{complaint}\n{self.format_usage().strip()}")


def integer(flag: str) -> Callable[[str], int]:
    return lambda typed: read_integer(typed, flag)
