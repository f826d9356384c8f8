"""Starting Qt and opening the window."""

import gc
import os
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import (
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QtMsgType,
    QTranslator,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

from swdesk_ui import preferences, theme
from swdesk_ui.dialogs.base import tell
from swdesk_ui.icons import icon
from swdesk_ui.main_window import MainWindow
from swdesk_ui.preflight import NO_SCREEN


def run(path: Path | None) -> int:
    qInstallMessageHandler(_explain_fatal)
    application = QApplication(["swdesk"])
    qInstallMessageHandler(None)
    configure(application)
    sys.excepthook = _report_unexpected
    window = MainWindow()
    window.start(path)
    theme.dress(application)
    window.show()
    gc.freeze()
    gc.enable()
    return application.exec()


def configure(application: QApplication) -> None:
    application.setApplicationName("swdesk")
    application.setOrganizationName("swdesk")
    QLocale.setDefault(QLocale("es_ES"))
    translator = QTranslator(application)
    translator.load("qtbase_es", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    application.installTranslator(translator)
    theme.install(application, preferences.theme())
    application.setWindowIcon(icon("die"))


def _explain_fatal(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Qt aborts when the display does not answer. Leave first, with advice."""
    if kind == QtMsgType.QtFatalMsg:
        print(NO_SCREEN, file=sys.stderr, flush=True)
        os._exit(2)


def _report_unexpected(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    if isinstance(error, KeyboardInterrupt):
        QApplication.closeAllWindows()
        return
    sys.__excepthook__(kind, error, trace)
    tell(
        QApplication.activeWindow(),
        "Error inesperado",
        "Algo ha fallado dentro de swdesk. Lo que ya estaba guardado sigue a salvo.",
        "".join(traceback.format_exception(error)),
    )
