"""The referee's manual, in a window of its own that can stay open beside the work."""

from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

import swdesk_resources
from swdesk.text import fold, matches
from swdesk_ui.models.rows import Column
from swdesk_ui.theme import colours, display_font, scaled
from swdesk_ui.widgets.basics import column, row, shares
from swdesk_ui.widgets.rows_view import RowsView, SearchLine

FOLDER = swdesk_resources.ROOT / "manual"
PAGES = ("manual", "mesa", "impresion", "importar", "copias", "reglas-de-la-casa", "reglas")
_SIZE = QSize(1100, 680)
_PICTURE_WIDTH = 720


@dataclass(frozen=True)
class Topic:
    page: str
    title: str
    words: str


def topics_of(page: str) -> list[Topic]:
    """The page's opening, and then each of its sections."""
    parts = (FOLDER / f"{page}.md").read_text(encoding="utf-8").removeprefix("# ").split("\n## ")
    return [Topic(page, part.partition("\n")[0], fold(part)) for part in parts]


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Página del manual")
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(18)
        self._page = ""

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        ratio = self.devicePixelRatio()
        picture = QImage(str(FOLDER / QUrl(name).path()))
        width = min(picture.width(), round(_PICTURE_WIDTH * ratio))
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def show_topic(self, topic: Topic) -> None:
        if topic.page != self._page:
            self._page = topic.page
            self.setMarkdown((FOLDER / f"{topic.page}.md").read_text(encoding="utf-8"))
            _dress(self.document())
        for block in _blocks(self.document()):
            if block.blockFormat().headingLevel() and block.text() == topic.title:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(int(top) - 18)
                break


def _blocks(document: QTextDocument) -> list[QTextBlock]:
    return [document.findBlockByNumber(at) for at in range(document.blockCount())]


def _dress(document: QTextDocument) -> None:
    """Qt's Markdown takes no style sheet."""
    for block in _blocks(document):
        if level := block.blockFormat().headingLevel():
            cursor, spacing = QTextCursor(block), block.blockFormat()
            spacing.setTopMargin(22 if level > 1 else 0)
            spacing.setBottomMargin(6)
            cursor.setBlockFormat(spacing)
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            letters = cursor.charFormat()
            letters.clearProperty(QTextFormat.Property.FontSizeAdjustment)
            letters.setFont(display_font(scaled(max(16, 35 - 7 * level))))
            cursor.setCharFormat(letters)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            grid = frame.format()
            grid.setBorderBrush(QColor(colours().line))
            grid.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            grid.setCellPadding(5)
            frame.setFormat(grid)


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual del Árbitro")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pages = [topics_of(page) for page in PAGES]
        self.topics = RowsView[Topic](
            "Índice del manual",
            [Column("", lambda it: it.title, stretch=True)],
            key=lambda it: (it.page, it.title),
            hint="El manual no dice nada de eso.",
        )
        self.topics.setHeaderHidden(True)
        self.search = SearchLine("Buscar en el manual…", self.topics)
        self.page = _Page()
        self.setLayout(shares(row(column(self.search, self.topics), self.page, margin=10), 1, 3))
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - QSize(20, 60)))
        self.search.textChanged.connect(self._filter)
        self.topics.moved.connect(self._show_topic)
        self.page.anchorClicked.connect(self._follow)
        self._filter()

    def _filter(self) -> None:
        query = self.search.text()
        found = [[it for it in page if matches(query, it.words)] for page in self._pages]
        pages = [(page[0], hits) for page, hits in zip(self._pages, found, strict=True) if hits]
        sections = [[it for it in hits if it != opening] for opening, hits in pages]
        self.topics.show_rows([opening for opening, _ in pages], sections)
        if pages:
            self.topics.go_to_key(self.topics.table.key(pages[0][1][0]))

    def _show_topic(self) -> None:
        if self.topics.current:
            self.page.show_topic(self.topics.current)

    def _follow(self, link: QUrl) -> None:
        self.search.clear()
        for opening, *_ in self._pages:
            if link.path() == f"{opening.page}.md":
                self.topics.go_to_key(self.topics.table.key(opening))


def show_manual(origin: QWidget) -> None:
    """As a child of the window in front, so that it works over a dialog too."""
    window = origin.window()
    direct = Qt.FindChildOption.FindDirectChildrenOnly
    manual = window.findChild(Manual, options=direct) or Manual(window)
    manual.show()
    manual.raise_()
    manual.activateWindow()
