"""The commands that draft mail and write the programme."""


def letters() -> None:
    raise NotImplementedError


def invitations() -> None:
    raise NotImplementedError


def reminders() -> None:
    raise NotImplementedError


def programme() -> None:
    raise NotImplementedError
