"""Runs the migrations in `db`, inside the caller's transaction."""

from sqlalchemy import Connection

from annotator.bundled import bundled


def upgrade(connection: Connection, revision: str, *, versions: str = "versions", schema: str | None = None) -> None:
    """`versions` names the folder that has the migrations."""
    # Alembic takes a fifth of a second to load, and a current file never needs it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "schema": schema})
    config.set_main_option("path_separator", "newline")
    for option, path in {"script_location": bundled("db"), "version_locations": bundled("db", versions)}.items():
        config.set_main_option(option, str(path).replace("%", "%%"))
    command.upgrade(config, revision)
