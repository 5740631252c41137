"""A reviewer at a spreadsheet."""

import zipfile
from datetime import datetime, timedelta

import openpyxl
from openpyxl.writer.excel import ExcelWriter


class Spreadsheet:
    def __init__(self, path):
        self.path, self.book = path, openpyxl.load_workbook(path)
        self.papers = self.book["Papers"]

    def cell(self, number, column):
        header = [cell.value for cell in self.papers[1]]
        row = next(row for row in self.papers.iter_rows(min_row=2) if row[0].value == str(number))
        return row[header.index(column)]

    def fills(self, number, cells):
        for column, value in cells.items():
            self.cell(number, column).value = value
            if isinstance(value, str):
                self.cell(number, column).data_type = "s"
        return self

    def choices(self, column):
        """Those of its drop-down list."""
        place = self.papers.cell(2, [cell.value for cell in self.papers[1]].index(column) + 1).coordinate
        (rule,) = [rule for rule in self.papers.data_validations.dataValidation if place in rule.sqref]
        sheet, cells = rule.formula1.split("!")
        return [cell.value for (cell,) in self.book[sheet][cells.replace("$", "")]]

    def saves(self, minute=1):
        """As a new file, which says that it was saved at that minute."""
        file = self.path.with_stem(f"{self.path.stem} saved {len(list(self.path.parent.iterdir()))}")
        self.book.properties.modified = datetime(2031, 1, 1) + timedelta(minutes=minute)
        ExcelWriter(self.book, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED)).save()
        return file
