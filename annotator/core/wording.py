"""Counts and quotations as messages spell them."""


def count(number: int, noun: str) -> str:
    """`count(1200, "paper")` is "1,200 papers"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str, limit: int = 60) -> str:
    """The user's text in quotation marks, on one line and cut to `limit` characters."""
    line = " ".join(text.split())
    return f"“{line if len(line) <= limit else line[: limit - 1] + '…'}”"
