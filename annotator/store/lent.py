"""Tells the facts that were lent to a reviewer's copy from all others.

A slot travels with every value that it ever had, and a union cannot take anything back. Neither suits other people's
reviews. So a reviewer's file gets their present values as *lent* facts, which have ids of their own and no history.
The latest file says which of them stand, and no copy but a reviewer's takes them in.
"""

import hashlib

from sqlalchemy import and_, func

from annotator.store.expressions import Condition
from annotator.store.tables.lasting import fact

_MARK = b"lent"
# No other fact's id has this many bytes.
_LENGTH = 24


def id_for(original: str) -> str:
    """Every file lends a fact under the same id, which is hexadecimal like any other."""
    return (_MARK + hashlib.sha256(original.encode()).digest())[:_LENGTH].hex()


def is_lent_id(id_: str) -> bool:
    return len(id_) == 2 * _LENGTH and id_.startswith(_MARK.hex())


def is_lent() -> Condition:
    """For a row of `fact`. A range lets SQLite use the index."""
    return and_(fact.c.id.between(_MARK, _MARK.ljust(_LENGTH, b"\xff")), func.length(fact.c.id) == _LENGTH)
