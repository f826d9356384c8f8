"""Tab follows the layouts, whatever the order in which the widgets were made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QLayout,
    QLineEdit,
    QScrollArea,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QWidget,
)


def focus_first(page: QWidget) -> None:
    for stop in _stops(page):
        if stop.isEnabled() and stop.isVisibleTo(page):
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(stop, QLineEdit):
                stop.selectAll()
            return


def order_tabs(window: QWidget) -> None:
    """A window calls this on each Tab, since its widgets come and go."""
    for first, second in pairwise(_stops(window)):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget | None) -> Iterator[QWidget]:
    if widget is None:
        return
    if isinstance(widget, QTabWidget):
        yield widget.tabBar()
    if isinstance(widget, QTabWidget | QStackedWidget | QSplitter):
        for index in range(widget.count()):
            yield from _stops(widget.widget(index))
    elif isinstance(widget, QScrollArea):
        yield from _stops(widget.widget())
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    elif layout := widget.layout():
        yield from _stops_in(layout)


def _stops_in(layout: QLayout) -> Iterator[QWidget]:
    for index in range(layout.count()):
        if item := layout.itemAt(index):
            inner = item.layout()
            yield from _stops_in(inner) if inner else _stops(item.widget())
