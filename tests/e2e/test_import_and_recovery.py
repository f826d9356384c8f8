"""Bringing rosters in and taking them out, from the window."""

from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QProgressDialog

from swdesk.campaign import portraits
from tests.builders import contents
from tests.exchange.tables import CLEAN, FORUM, SPANISH_EXCEL, lines_of, xlsx, xlsx_rows
from tests.referee import LEFT, PLAIN

RELEASED_JSON = Path(__file__).parent.parent / "formats/1.json"


def import_file(referee, path):
    referee.menu("Archivo", "Importar")
    referee.pick_file(path)
    return referee.front


def paste(referee, text):
    QApplication.clipboard().setText(text)
    referee.desk.roster.view.setFocus()
    referee.keys("Ctrl+V")
    return referee.front


def drop(referee, path):
    """On the roster, which takes drops of its own."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    details = (QPointF(40, 40), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
    for event in (QDragEnterEvent(*details), QDropEvent(*details)):
        QApplication.sendEvent(referee.desk.roster.view.viewport(), event)
    referee.settle()
    return referee.front


def export(referee, path, *, scope="Toda", secrets=False):
    referee.menu("Archivo", "Exportar")
    referee.choose("Qué", scope)
    referee.choose("Formato", {".json": "JSON", ".csv": "Tabla", ".txt": "Fichas"}[path.suffix])
    if secrets:
        referee.press("Con los secretos del Árbitro")
    referee.press("Guardar…")
    referee.pick_file(path)
    return path.read_text(encoding="utf-8-sig")


def new_campaign(referee, path):
    referee.menu("Archivo", "Nueva campaña")
    referee.pick_file(path)


def test_a_spreadsheet_is_previewed_imported_and_undone_in_one_step(table, tmp_path):
    (tmp_path / "grupo.csv").write_bytes(SPANISH_EXCEL.encode("cp1252"))
    before = contents(table.campaign)
    preview = import_file(table, tmp_path / "grupo.csv")
    shown = table.cells(preview.rows, "Álvar")
    assert (shown["Raza y clase"], shown["PX"], shown["CA"]) == (
        *("Humano, Clérigo 2", "2.450", "5 [14]"),
    )
    table.click_row(preview.rows, "Fortún", 1)
    assert "Patrón: Mencía, 4 po a la semana" in preview.detail.toPlainText()
    assert "Sin alineamiento: se pone Neutralidad" in preview.detail.toPlainText()
    assert contents(table.campaign) == before
    table.choose("Grupo", "Reserva")
    table.press("Importar")
    assert (table.notice, table.character.name) == ("Importado: 3 personajes.", "Álvar el Ñandú")
    assert table.named("Fortún").employer_id == table.named("Mencía").id
    assert table.campaign.group(table.named("Fortún").group_id).name == "Reserva"
    table.keys("Ctrl+Z")
    assert contents(table.campaign) == before


def test_a_column_is_reassigned_and_bad_rows_are_skipped(table):
    preview = paste(table, "Héroe\tFUE\tDES\nAna\t9\t9\nEva\t40\t9\nSancha\t9\tx\nOria\t9\t9\n")
    assert "«Nombre»" in preview.summary.text()
    table.click_row(preview.columns, "Héroe", 2)
    table.choose(preview.columns.indexWidget(preview.columns.currentIndex()), "Nombre")
    table.qtbot.waitUntil(lambda: "2 filas tienen un error" in preview.summary.text())
    assert not preview.ok.isEnabled()
    assert table.cells(preview.rows, "Eva")["Lectura"].startswith("Error: «FUE»: debe estar entre")
    table.click_row(preview.rows, "Oria", 1)
    table.keys("Space")
    table.press("Ver solo los errores")
    assert preview.rows.table.rowCount() == 2
    table.press("Omitir las filas con error")
    table.press("Importar")
    assert (table.notice, table.character.name) == ("Importado: 1 personaje.", "Ana")


def test_a_dropped_workbook_offers_its_sheets(table, tmp_path):
    sheets = {"Vivos": xlsx_rows(lines_of(CLEAN)), "Foro": xlsx_rows(lines_of(FORUM, "\t"))}
    (tmp_path / "libro.xlsx").write_bytes(xlsx(sheets))
    drop(table, tmp_path / "libro.xlsx")
    table.choose("Hoja", "Foro")
    table.press("Importar")
    assert (table.notice, table.character.name) == ("Importado: 2 personajes.", "Bermudo")


def test_a_dropped_campaign_opens_and_anything_else_is_refused(table, tmp_path, campaign):
    (tmp_path / "mapa.pdf").write_bytes(b"%PDF")
    drop(table, tmp_path / "mapa.pdf")
    assert "No se puede importar «mapa.pdf»" in table.notice
    drop(table, campaign.path)
    assert table.campaign.path == campaign.path


def test_a_long_import_can_be_cancelled_halfway(table, monkeypatch):
    before = contents(table.campaign)
    preview = paste(table, "Nombre\n" + "Ana\n" * 300)
    saving = lambda progress: len(table.campaign.characters) > 100  # noqa: E731
    monkeypatch.setattr(QProgressDialog, "wasCanceled", saving)
    table.press("Importar")
    assert (table.front, table.notice) == (preview, "Cancelado: no ha cambiado nada.")
    assert contents(table.campaign) == before


def test_copied_rows_suit_a_spreadsheet_and_never_replace_anyone(table):
    argal = table.named("Argal")
    table.select("Argal", "Nuño")
    table.keys("Ctrl+C")
    text = QApplication.clipboard().text()
    assert [it[0] for it in lines_of(text, "\t")] == ["Nombre", argal.name, "Nuño el Callado"]
    assert not any(secret in text for secret in ("Colmillo", "300 po", "Lealtad"))
    preview = paste(table, text)
    assert "se añade aparte" in table.cells(preview.rows, "Argal")["Lectura"]
    table.press("Importar")
    assert (table.campaign.character(argal.id), table.character.name) == (argal, argal.name)
    assert table.character.id != argal.id


def test_a_whole_campaign_moves_through_json(table, tmp_path):
    new_campaign(table, tmp_path / "primera.swdesk")
    import_file(table, RELEASED_JSON)
    table.press("Importar")
    assert table.desk.dice.log.rowCount() == 2
    first = export(table, tmp_path / "a.json")
    assert "secretos del Árbitro" in table.notice
    before = contents(table.campaign)
    new_campaign(table, tmp_path / "segunda.swdesk")
    import_file(table, tmp_path / "a.json")
    table.press("Importar")
    assert contents(table.campaign) == before
    assert export(table, tmp_path / "b.json") == first


def test_chosen_characters_travel_with_retainers_portrait_and_rules(table, tmp_path):
    preview = import_file(table, RELEASED_JSON)
    assert "«Casa»" in preview.problem.text() and not preview.ok.isEnabled()
    table.press("Añadir a la campaña los paquetes de reglas del archivo")
    assert "Nadie se sustituye" in preview.remarks.text()
    table.press("Importar")
    export(table, tmp_path / "argal.json", scope="Lo elegido")
    new_campaign(table, tmp_path / "otra.swdesk")
    drop(table, tmp_path / "argal.json")
    table.press("Importar")
    argal = table.named("Argal")
    assert table.named("Nuño").employer_id == argal.id
    assert portraits.portrait_of(table.campaign, argal)
    assert "Lianor del Hayedo" not in [it.name for it in table.campaign.characters.values()]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_tables_and_texts_hold_secrets_only_if_asked(table, tmp_path, name):
    assert "Colmillo" not in export(table, tmp_path / name)
    assert "Colmillo" in export(table, tmp_path / f"secreto {name}", secrets=True)


def test_a_typed_extension_cannot_let_the_secrets_out(table, tmp_path):
    table.menu("Archivo", "Exportar")
    table.choose("Formato", "Tabla")
    table.press("Guardar…")
    table.pick_file(tmp_path / "a.json")
    assert "debe terminar en .csv" in table.notice
    assert not (tmp_path / "a.json").exists()


def test_in_players_mode_no_secret_comes_in_or_goes_out(table):
    table.keys("F12")
    assert paste(table, CLEAN) is table.window
    assert "modo jugadores" in table.notice
    table.menu("Archivo", "Exportar")
    assert not table.front.secrets.isEnabled()
    table.choose("Formato", "JSON")
    assert "siempre los secretos" in table.front.warning.text()
    assert not table.front.ok.isEnabled()
