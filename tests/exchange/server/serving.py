"""A chair's project on a server, with the copies of those who are invited."""

from contextlib import ExitStack
from itertools import count

from annotator import Project
from annotator.project.teamwork.syncing import join
from annotator.store.exchange import foreign
from tests.exchange.server.direct import url_in


class Served(ExitStack):
    def __init__(self, chair, url):
        super().__init__()
        self.chair, self.url, self.invitations = chair, url, {}
        self._numbers = count()

    def new_path(self, ending=".annot"):
        return self.chair.path.with_name(f"served {next(self._numbers)}{ending}")

    def invite(self, name, **options):
        if not self.chair.syncing.has_server:
            self.chair.syncing.sync(self.url)
        self.chair.server.invite(name, path := self.new_path(".invitation"), **options)
        self.invitations[name] = path
        return path

    def login(self, name):
        return url_in(self.invitations.get(name) or self.invite(name))

    def join(self, name, **options):
        """A new copy of theirs, from the invitation that they have or a first one."""
        join(path := self.new_path(), self.invitations.get(name) or self.invite(name, **options))
        return self.enter_context(Project.open(path))

    def file_for(self, name):
        self.chair.exchange.send(path := self.new_path(), name)
        return path

    def assert_joining_gives_their_file(self, name):
        join(path := self.new_path(), self.invitations[name])
        joined, sent = content_of(path), content_of(self.file_for(name))
        assert joined == sent, {part: joined[part] ^ sent[part] for part in sent if joined[part] != sent[part]}


def content_of(path):
    """All that a reviewer's copy holds. Of others' changes, no label counts."""
    bundle = foreign.read(path)
    [portion] = bundle.portions.values()
    ids = {"", *(own.owner for own in bundle.facts if own.kind == "tagging"), bundle.reviewer}
    return {
        "facts": {(*own[:-1], *sorted(own.replaces)) for own in bundle.facts},
        "changes": {(id_, by, label * (by in ids), time) for id_, by, label, time in bundle.changes},
        **{part: set(map(tuple, getattr(bundle, part))) for part in ("records", "sources", "sightings")},
        "portion": {
            (part, str(sorted(own.items()) if part == "short_ids" else own))
            for part, own in portion.items()
            if part != "made"
        },
        "round": {bundle.round},
    }
