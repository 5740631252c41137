"""The command lines and Python calls that a release records.

Each line is stored beside what it gave, and the tests repeat the stored lines. Changing this file therefore affects
only releases that are yet to be recorded.
"""

# {S1} stands for the id of the record that its file calls S1.
COMMAND_LINES = {
    "screening": """
        sample sample.annot --json
        import p.annot made-up.csv made-up.ris --json
        sources p.annot --remove made-up.ris --json
        sources p.annot --restore made-up.ris --json
        duplicates p.annot --json
        duplicates p.annot --merged --json
        merge p.annot {S3} {R2} --json
        separate p.annot {S3} {R2} --json
        tag p.annot owls birds "night life" --json
        note p.annot {S1} "A made-up note." --json
        note p.annot {S1} "A made-up private note." --private --json
        rate p.annot {S1} 5 --comment "A made-up comment." --in-turn --json
        decide p.annot owls include --reason "In scope" --json
        decide p.annot bread exclude --reason "Off topic" --json
        undo p.annot --json
        redo p.annot --json
        list p.annot --json
        queue p.annot --order relevant --interest "owls and voles" --json
        stopping p.annot --recall 0.9 --json
        similar p.annot {S7} --json
        topics p.annot --number 2 --json
        stats p.annot --json
        export p.annot decisions.csv --json
        export p.annot decisions.tsv --query owls --json
        export p.annot semicolons.csv --semicolons --json
        export p.annot records.csv --what records --json
        export p.annot -
        export p.annot papers.ris --json
        export p.annot papers.bib --json
        export p.annot papers.json --json
        export p.annot papers.jsonl --private --json
        export p.annot pages --what pages --json
        check p.annot --rebuild --json
        simulate labelled.csv --label relevant --json
        meaning --off --json
    """,
    "committee": """
        import p.annot made-up.csv --as Chair --json
        reviewers p.annot --add Ann --add Bo --import people.csv --json
        round p.annot Full --scale 1-5 --open --criteria "Is it new?" --label 5=Excellent --reason "Off topic" --json
        assign p.annot --per-paper 3 --conflicts conflicts.csv --bids bids.csv --json
        rate p.annot {S1} 5 --as Ann
        rate p.annot {S2} 2 --as Ann
        rate p.annot {S1} 4 --as Bo
        rate p.annot {S2} 2 --as Bo
        decide p.annot bridges exclude --reason "Off topic" --as Chair
        affinity p.annot --json
        stats p.annot --as Chair --json
        export p.annot ratings.csv --what ratings --json
        export p.annot assignments.csv --what assignments --json
        export p.annot everything.xlsx --json
        send p.annot ann.annot --for Ann --json
        rate ann.annot {S3} 3
        receive p.annot ann.annot --as Chair --json
        sync p.annot shared --as Chair --json
        sync new.annot shared --as Bo --json
        rescue p.annot rescued.annot --json
        round p.annot Words --scale three-way --blind --hide-authors --as Chair --json
        rate p.annot {S1} include --as Ann
        list p.annot --as Ann --json
    """,
    "reading group": """
        import p.annot made-up.csv --as Chair
        reviewers p.annot --add Ann --add Bo --add Cy
        shortlist p.annot * --new Spring --json
        ballot p.annot ballot.html --json
        votes p.annot votes.csv --json
        pick p.annot 3 --reserves 1 --pin {S1} --json
        schedule p.annot --start 2131-03-04T16:00 --every fortnight --zone Europe/Paris --place "Room 1" --json
        minutes p.annot {S1} "Made-up minutes." --json
        discussed p.annot "hunt ear" --json
        schedule p.annot --json
        agenda p.annot agenda.md --json
        agenda p.annot agenda.html --json
        agenda p.annot agenda.ics --json
    """,
    "refusals and wrong usage": """
        --version
        import p.annot made-up.csv
        list missing.annot
        import p.annot missing.csv
        tag p.annot "" birds
        rate p.annot {S1} 9
        undo p.annot --round Missing
        export p.annot out.unknown
        receive p.annot made-up.csv
        check made-up.csv
        list p.annot --no-such-flag
        decide p.annot * perhaps
        assign p.annot
        no-such-command
    """,
}

# These run in order on a new project. What each returns is recorded by its attributes.
PYTHON_CALLS = """
    project.sources.import_files(["made-up.csv", "made-up.ris"])
    project.sources.all()
    project.duplicates.questions()
    project.duplicates.merges()
    project.duplicates.records(1)
    project.reviewers.add("Ann", "Bo")
    project.assignments.top_up(2)
    project.tags.add(1, "birds")
    project.tags.all()
    project.notes.set(1, "A made-up note.")
    project.notebook.find()
    project.notebook.versions(1)
    project.ratings.set(1, 5, "A made-up comment.", in_turn=True)
    project.ratings.set(2, 1)
    project.decisions.set(2, "exclude", "Off topic")
    project.exchange.send("ann.annot", "Ann")
    project.exchange.receive(["ann.annot"])
    project.syncing.sync("shared")
    project.backups.all()
    project.reviewers.act_as("Ann")
    project.ratings.set([1, 2], 4)
    project.reviewers.act_as("Chair")
    project.reviewers.all()
    project.papers.get(1)
    project.papers.history(1)
    project.papers.totals()
    project.rounds.current()
    project.statistics.report()
    project.standings.current()
    project.queue.choice()
    project.queue.stopping()
    project.learning.topics(2)
    project.learning.insight(7)
    project.preferences.aids()
    project.searches.save("Owls", "owls")
    project.searches.all()
    project.history.undo()
    project.exports.save_pages("pages")
    project.shortlists.nominate([1, 2, 3])
    project.programmes.pick(2)
    project.voting.tally()
    project.programmes.current()
    project.check()
"""


def lines_of(script):
    return [line.strip() for line in script.strip().splitlines()]
