"""Filters, imported columns and your own fields in the window."""

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QRadioButton

from annotator.ui.features.fields.sections import OwnFieldsSection


def filters(user):
    return [(entry.title, entry.count or entry.aside) for entry in user.screen.sidebar.entries if entry.step]


def page(user):
    return user.screen.reader.view.toPlainText()


def test_papers_without_columns_show_nothing_new(user):
    named = [action.id for action in user.window.commands if user.window.commands[action.id].isVisible()]
    assert {"filter", "fill-in", "evidence", "finish-review", "import-reviews", "columns"}.isdisjoint(named)
    assert "Filters" not in user.sidebar and not user.sees(OwnFieldsSection).isVisible()
    assert not user.screen.list._as_table.isVisible() and "OTHER COLUMNS" not in page(user)


def test_reviews_are_offered_for_export_only_once_there_can_be_some(user):
    def offered():
        sheet, formats = user.presses("Ctrl+E").services.dialogs.sheet, user.control("Format")
        titles = [own.text() for own in sheet.findChildren(QRadioButton)]
        titles += [formats.itemText(at) for at in range(formats.count())]
        user.presses("Esc")
        return [title for title in titles if "reviews" in title.lower()]

    assert offered() == []
    user.services.session.edit(lambda: user.services.project.fields.define("Novelty", form=True))
    user.waits()
    assert offered() == ["Reviews", "Excel workbook of reviews, to fill in"]


def test_a_click_filters_and_the_counts_of_other_fields_follow(organiser):
    assert filters(organiser)[:4] == [("Status", ""), ("Poster", 4), ("Oral", 1), ("Oral (withdrawn)", 1)]
    organiser.picks("Keywords").picks("Poster")
    assert (organiser.screen.list.search.text(), len(organiser.listed)) == ("status:Poster", 4)
    assert {("Oral", 1), ("Hearing", 2), ("Cited by", "7–130")} <= set(filters(organiser))
    assert len(organiser.picks("Oral").listed) == 5
    assert (len(organiser.picks("Poster").picks("Oral").listed), organiser.screen.list.search.text()) == (6, "")


def test_a_range_is_asked_for_and_keeps_a_half_typed_word(organiser):
    organiser.presses("/").types("ow").presses("Esc", "Shift+F").types("cited").presses("Return")
    assert "“x” is not like 12" in organiser.types("x").presses("Return").refusal
    organiser.fills("From", "10").presses("Return")
    assert organiser.screen.list.search.text().endswith(" cited_by:>=10") and organiser.selection.listed == [1]


def test_the_reader_folds_columns_away_leaves_out_junk_and_links_addresses(organiser):
    view = organiser.screen.reader.view
    assert "Show 6 columns" in page(organiser) and "0001" not in page(organiser)
    view.anchorClicked.emit(QUrl("annotator:fold-columns"))
    assert "Booth  0001" in page(organiser) and ";;" not in page(organiser)
    assert 'href="https://example.org/1"' in view.toHtml()


def test_a_column_is_shown_on_rows_and_made_the_title(organiser):
    organiser.commands("Fields and imported").clicks("Show on rows, or not").presses(*["Down"] * 5, "Return")
    organiser.sets("Use it as", "The title").clicks("Save").presses("Esc")
    chips = [chip.text for feature in organiser.screen.features for chip in feature.chips(organiser.selection.current)]
    assert (organiser.heading, chips) == ("0001", ["Oral"]) and "Status  Oral" in page(organiser)


def test_a_field_is_added_and_filled_in_for_one_paper_and_for_a_selection(user):
    user.commands("Add a field").types("Method").sets("Type", "One choice").clicks("Add")
    assert "at least one option" in user.refusal
    user.fills("Option 1", "Survey\nTrial").clicks("Add").commands("Add a field").types("Dataset").presses("Return")
    user.presses("F", "2", "Tab").types("MNIST").presses("Esc", "J", "Shift+J", "F", "S", "Down").types("CIFAR")
    with user.presses("Return").reopens() as project:
        held = [project.exports.as_json(project.papers.get(paper))["fields"] for paper in (1, 2, 3, 4)]
    assert held == [{"Method": "Trial", "Dataset": "MNIST"}, *[{"Method": "Survey", "Dataset": "CIFAR"}] * 2, {}]
