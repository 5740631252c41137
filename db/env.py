"""Runs a project's migrations, or a server's, inside the transaction that the caller has begun."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    version_table_schema=context.config.attributes.get("schema"),
    render_as_batch=True,
)
context.run_migrations()
