# A folder that runs without Python: see docs/install.md.

from importlib.metadata import files

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

# Panels, dialogs and commands are imported by name, on first use.
hidden = [name for package in ("swdesk", "swdesk_ui") for name in collect_submodules(package)]
# tomli's compiled half has a random name, and is imported from C.
hidden += [file.name.partition(".")[0] for file in files("tomli") if "__mypyc" in file.name]
hidden += collect_submodules("tomli")
data = [
    *collect_data_files("swdesk_resources"),
    *collect_data_files("fontpkg_crimson_text"),
    *copy_metadata("swdesk"),
]


def program(name, script, console):
    found = Analysis(
        [f"{SPECPATH}/../{script}"],
        hiddenimports=hidden,
        datas=data,
        excludes=["tkinter", "numpy", "pytest", "mypy", "setuptools"],
    )
    executable = EXE(
        PYZ(found.pure), found.scripts, name=name, console=console, exclude_binaries=True
    )
    return executable, found.binaries, found.datas


COLLECT(
    *program("swdesk", "ui/swdesk_ui/__main__.py", console=False),
    *program("swdesk-cli", "swdesk/cli/__main__.py", console=True),
    name="swdesk",
)
