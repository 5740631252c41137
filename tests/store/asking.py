"""Looks into a project's file, past everything that the program would filter."""

from sqlalchemy import text


def column(project, statement, **parameters):
    with project._database.single() as connection:
        return connection.scalars(text(statement), parameters).all()


def value(project, statement, **parameters):
    """The first column of the first row, or None."""
    return next(iter(column(project, statement, **parameters)), None)
