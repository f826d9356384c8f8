"""Set up a private environment beside this file, then run swdesk in it.

python3 run.py [FILE]             open the window
python3 run.py cli ...            run swdesk-cli
python3 run.py test [pytest args] run the tests, with no screen
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(extra: str) -> None:
    """Install only when something changed, so that later starts need no network."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / f"installed{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Instalando swdesk. Solo esta vez hace falta conexión a internet…", file=sys.stderr)
    if not (PYTHON.exists() and any(VENV.glob("installed*"))) and subprocess.call(
        [sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr
    ):
        sys.exit(
            f"No se pudo crear el entorno en {VENV}. Comprueba que puedes escribir en esa "
            "carpeta. En Debian o Ubuntu hace falta además: sudo apt install python3-venv"
        )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("No se pudo instalar swdesk. Comprueba la conexión y vuelve a intentarlo.")
    stamp.write_text(wanted)
    (VENV / "installed").write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("swdesk necesita Python 3.11 o posterior: descárgalo de python.org.")
    if arguments[:1] == ["test"]:
        install("[test]")
        pytest = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4"]
        return subprocess.call([*pytest, *arguments[1:]], cwd=ROOT)
    install("")
    if arguments[:1] == ["cli"]:
        return subprocess.call([str(PYTHON), "-Pm", "swdesk.cli", *arguments[1:]])
    return subprocess.call([str(PYTHON), "-Pm", "swdesk_ui", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
