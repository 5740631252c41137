"""Limiting the topic map to a source or a search."""

from annotator import Project
from tests.made_up import on_subjects


def test_topics_are_limited_to_a_source_or_a_search_which_is_remembered(start, path, write):
    with Project.open(path) as project:
        project.sources.import_files([write("more.txt", "\n\n".join(on_subjects(12)))])
    user = start(path).picks("Topic map").sets("Papers to group", "Source: more.txt")
    assert len(user.page.map.places()) == 12
    user.sets("Papers to group", "Matches of a search…").types("-source:more.txt").presses("Return")
    assert len(user.page.map.places()) == 6
    user.closes()
    user = start(path).picks("Topic map")
    assert user.control("Papers to group").currentText() == "Search: -source:more.txt"
    assert len(user.page.map.places()) == 6
    user.fills("Tag the selection", "one").presses("Return").types("mix").presses("Return")
    assert user.sidebar["one"] == user.sidebar["mix"] and not user.services.project.papers.find("-decision:none")
