"""Starting the viewer, or saying why it cannot start."""

from __future__ import annotations

import importlib
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from handscan.present.language import chosen_language, set_language
from handscan.ui import display
from handscan.ui.settings import load_settings

if TYPE_CHECKING:
    from PyQt5.QtWidgets import QApplication


def launch(path: Path | None, *, failure_status: int) -> int:
    """Show the window until it is closed, and return the exit status."""
    settings = load_settings()
    set_language(chosen_language() or settings.language)
    advice = display.obstacle()
    if advice is None:
        try:
            importlib.import_module("PyQt5.QtWidgets")
        except ImportError as error:
            advice = display.explain_failure(str(error))
    if advice is not None:
        print(f"handscan: {advice}", file=sys.stderr)
        return failure_status

    application = _start_qt(failure_status)
    from handscan.ui.window import Window

    window = Window(settings)
    window.show()
    if path is None:
        window.session.deal()
    else:
        window.session.open(path)
    _run_until_closed(application)
    return 0


def _start_qt(failure_status: int) -> QApplication:
    """Qt aborts the process when it finds no screen, so its last words are intercepted."""
    from PyQt5.QtCore import Qt, QtMsgType, qInstallMessageHandler
    from PyQt5.QtWidgets import QApplication

    remarks: list[str] = []

    def listen(kind: QtMsgType, context: object, text: str | None) -> None:
        if kind != QtMsgType.QtFatalMsg:
            remarks.append(text or "")
            return
        reason = (remarks[0] if remarks else text or "").strip().partition("\n")[0]
        print(f"handscan: {display.explain_failure(reason)}", file=sys.stderr, flush=True)
        os._exit(failure_status)

    if os.environ.get("WAYLAND_DISPLAY") and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "wayland")
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_EnableHighDpiScaling)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseHighDpiPixmaps)
    QApplication.setHighDpiScaleFactorRoundingPolicy(
        Qt.HighDpiScaleFactorRoundingPolicy.PassThrough
    )
    qInstallMessageHandler(listen)
    application = QApplication(["handscan"])
    qInstallMessageHandler(None)
    return application


def _run_until_closed(application: QApplication) -> None:
    """Run Qt's loop. Ctrl-C in the terminal closes the windows, and is then raised as usual."""
    from PyQt5.QtCore import QTimer

    interrupted = False

    def interrupt(*unused: object) -> None:
        nonlocal interrupted
        interrupted = True
        application.closeAllWindows()

    previous = signal.signal(signal.SIGINT, interrupt)
    heartbeat = QTimer()  # Python only notices a signal while it runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start(250)
    sys.excepthook = lambda *fault: sys.__excepthook__(*fault)  # PyQt aborts under the default
    application.exec()
    signal.signal(signal.SIGINT, previous)
    if interrupted:
        raise KeyboardInterrupt
