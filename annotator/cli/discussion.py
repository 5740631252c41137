"""The commands of a paper's discussion."""


def comment() -> None:
    raise NotImplementedError


def lead() -> None:
    raise NotImplementedError


def summary() -> None:
    raise NotImplementedError
