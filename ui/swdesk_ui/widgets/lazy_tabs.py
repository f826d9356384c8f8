"""Tabs whose pages are made when first needed, which keeps the start quick."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QTabWidget, QWidget

from swdesk_ui.widgets.basics import holder, row


class LazyTabs(QTabWidget):
    def __init__(self, makers: Mapping[str, Callable[[], QWidget]], gap: int = 0) -> None:
        super().__init__()
        self._makers = list(makers.values())
        self._titles = list(makers)
        self._slots = [row() for _ in makers]
        for title, slot in zip(makers, self._slots, strict=True):
            slot.setContentsMargins(0, gap, 0, 0)
            self.addTab(holder(slot), title)
        self.currentChanged.connect(self._fill)
        self._fill(0)

    def show_tab(self, title: str) -> None:
        if self.isTabVisible(self._titles.index(title)):
            self.setCurrentIndex(self._titles.index(title))
            page = self.currentWidget().findChild(QWidget)
            ((page and page.focusProxy()) or self.tabBar()).setFocus()

    def offer_tab(self, title: str, offered: bool) -> None:
        self.setTabVisible(self._titles.index(title), offered)

    def _fill(self, index: int) -> None:
        if self._slots[index].isEmpty():
            page = self._makers[index]()
            self._slots[index].addWidget(page)
            if self.isVisible():
                page.show()  # now, so that whoever opened it finds it filled in
