"""Drives the window by keys and clicks, finding controls by the names that a screen reader would say."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFileDialog, QLineEdit, QWidget

from annotator import Project
from annotator.ui.app.intake import Intake
from annotator.ui.app.projects import Projects
from tests.ui.waiting import skip_the_pause_before_counting, wait_until

LEFT = Qt.MouseButton.LeftButton
# The actions that open a sheet.
SHEETS = """export backups palette keys manual rebind new-round assign interests switch send-each folder untag annotate
versions words template interest model members ballots agenda add-field receive"""


class Counts(dict):
    def __missing__(self, title):
        return 0


class User:
    def __init__(self, qtbot, window):
        self.qtbot = qtbot
        self.window = window
        self.intake = window.findChild(Intake)
        self._projects = window.findChild(Projects)

    @property
    def screen(self):
        return self.window.workspace

    @property
    def services(self):
        return self.screen.services

    @property
    def selection(self):
        return self.services.selection

    @property
    def page(self):
        """The screen that is shown in place of the papers."""
        return self.services.navigation.screen

    @property
    def notice(self):
        return self._projects.notices.strip.text

    @property
    def heading(self):
        """The first line of the reader."""
        return self.screen.reader.view.toPlainText().partition("\n")[0]

    @property
    def listed(self):
        model = self.screen.list.table.model()
        return [model.index(row, 0).data() for row in range(model.rowCount())]

    @property
    def sidebar(self):
        """A list that is empty is not shown, and counts as 0."""
        return Counts((entry.title, entry.count) for entry in self.screen.sidebar.entries)

    @property
    def refusal(self):
        return self.window.dialogs.sheet.refusal.text()

    def sees(self, kind):
        """The one part of the workspace that has this class."""
        (part,) = self.screen.findChildren(kind)
        return part

    def waits(self):
        def quiet():
            if self.intake.busy or self._projects.busy or not self.window.gate.is_open:
                return False
            if self.window.stray_typing.holds_keys:
                return False
            if self.screen is None:
                return True
            skip_the_pause_before_counting(self.services.session)
            return self.screen.idle

        QApplication.processEvents()
        wait_until(self.qtbot, quiet)
        QApplication.processEvents()  # widgets that were just added are shown by the next pass
        return self

    def presses(self, *keys):
        """Each on purpose, and not as the rest of a word."""
        for key in keys:
            self.pauses().hits(key)
        return self.waits()

    def hits(self, *keys):
        """As fast as a machine can: nothing is waited for between the keys, or after them."""
        for name in keys:
            key = QKeySequence(name)[0]
            if name.isalpha() and len(name) == 1:
                QTest.keyClick(self._target(), name.lower())
            else:
                QTest.keyClick(self._target(), key.key(), key.keyboardModifiers())
        return self

    def types(self, text):
        for character in text:
            QTest.keyClick(self._target(), character)
        return self

    def clicks(self, name):
        (button,) = [
            b for b in self.window.findChildren(QAbstractButton) if b.accessibleName() == name and b.isVisible()
        ]
        x = button.width() - 8 if name.startswith("Remove the tag") else 8
        QTest.mouseClick(button, LEFT, pos=QPoint(x, button.height() // 2))
        return self.waits()

    def clicks_row(self, row, modifier=Qt.KeyboardModifier.NoModifier):
        table = self.screen.list.table
        QTest.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(table.model().index(row, 0)).center())
        return self.waits()

    def picks(self, title):
        sidebar = self.screen.sidebar
        index = sidebar.model().index([entry.title for entry in sidebar.lines].index(title))
        sidebar.scrollTo(index)
        QTest.mouseClick(sidebar.viewport(), LEFT, pos=sidebar.visualRect(index).center())
        return self.waits()

    def commands(self, text):
        return self.presses("Ctrl+K").types(text).presses("Return").pauses()

    def pauses(self):
        """For long enough that the next key is no part of what was being typed."""
        self.window.stray_typing.settle()
        return self

    def chooses(self, *titles):
        """In the menu that is open."""
        for title in titles:
            menu = QApplication.activePopupWidget()
            menu.setActiveAction(next(action for action in menu.actions() if action.text() == title))
            if QApplication.activePopupWidget() is menu:
                QTest.keyClick(menu, Qt.Key.Key_Return)
        return self.returns()

    def fills(self, name, text):
        """Replaces the text of a field."""
        self.control(name).setFocus()
        self.presses("Ctrl+A")
        for at, line in enumerate(text.split("\n")):
            (self.presses("Return") if at else self).types(line)
        return self

    def control(self, name):
        (control,) = [w for w in self.window.findChildren(QWidget) if w.accessibleName() == name and w.isVisible()]
        return control

    def sets(self, name, title):
        """Picks from a dropdown."""
        (box,) = [b for b in self.window.findChildren(QComboBox) if b.accessibleName() == name and b.isVisible()]
        assert box.findText(title) >= 0, [box.itemText(at) for at in range(box.count())]
        box.setCurrentText(title)
        box.activated.emit(box.currentIndex())
        return self.waits()

    def names_file(self, text):
        (dialog,) = [dialog for dialog in self.window.findChildren(QFileDialog) if dialog.isVisible()]
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(text))
        QTest.keyClick(field, Qt.Key.Key_Return)
        return self.returns()

    def closes(self):
        self.window.close()
        self.qtbot.waitUntil(self.window.isHidden, timeout=60_000)

    def reopens(self):
        """Closes the window, and opens its project to see what was stored."""
        path = self.services.project.path
        self.closes()
        return Project.open(path)

    def returns(self):
        self.window.activateWindow()  # there is no window manager to do it
        self.qtbot.waitUntil(self.window.isActiveWindow)
        return self.waits()

    def _target(self):
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
