"""Tab follows the layouts, whatever the order in which the widgets were made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLayout, QLineEdit, QScrollArea, QSplitter, QStackedWidget, QTabWidget, QWidget

_PENDING = "tab_order_pending"


def order_tabs_soon(widget: QWidget) -> None:
    """Once for any number of calls, after the window has been laid out."""
    window = widget.window()
    if not window.property(_PENDING):
        window.setProperty(_PENDING, True)
        QTimer.singleShot(0, window, lambda: _order_tabs(window))


def focus_first(page: QWidget) -> None:
    for stop in _stops(page):
        if stop.isEnabled() and stop.isVisibleTo(page):
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(stop, QLineEdit):
                stop.selectAll()
            return


def _order_tabs(widget: QWidget) -> None:
    widget.setProperty(_PENDING, False)
    for first, second in pairwise(_stops(widget.window())):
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
