"""How far a copy has read a server's facts."""

from dataclasses import dataclass

from sqlalchemy import ARRAY, BigInteger, and_, bindparam, func, or_

from annotator.store.expressions import Condition, Value


@dataclass(frozen=True, slots=True)
class Cursor:
    """The transactions that had committed at one moment: those below `end`, but for the `unfinished`.

    Numbers of rows would not do, because they commit out of order.
    """

    end: int = 0
    unfinished: tuple[int, ...] = ()

    @classmethod
    def from_snapshot(cls, snapshot: str) -> "Cursor":
        _, end, unfinished = snapshot.split(":")
        return cls(int(end), tuple(int(xid) for xid in unfinished.split(",") if xid))

    def is_passed_by(self, xid: Value, now: "Cursor") -> Condition:
        """Rows that were restored from another server may have numbers that this one has yet to reach."""
        unfinished = func.any(bindparam(None, list(self.unfinished), ARRAY(BigInteger)))
        return or_(and_(xid >= self.end, xid < now.end), xid == unfinished)
