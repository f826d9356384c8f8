import re
from pathlib import Path

import pytest

import swdesk
from swdesk.cli import main

ROOT = Path(__file__).parent.parent
API = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def help_of(capsys, *command):
    with pytest.raises(SystemExit):
        main([*command, "--help"])
    return capsys.readouterr().out


def test_every_command_flag_and_public_name_is_documented(capsys):
    commands = re.findall(r"^    (\w+) ", help_of(capsys), re.MULTILINE)
    flags = {it for command in commands for it in re.findall(r"--\w+", help_of(capsys, command))}
    offered = {*(f"swdesk-cli {it}" for it in commands), *flags - {"--help"}, *swdesk.__all__}
    assert commands
    assert {it for it in offered if it not in API} == set()


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", API, re.DOTALL).group(1))
    assert (tmp_path / "hojas.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda it: it.name
)
def test_every_link_and_picture_leads_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"#]+)', page.read_text(encoding="utf-8"))
    assert [it for it in targets if not (page.parent / it).exists()] == []
