"""Alembic runs this file for `upgrade`."""

from alembic import context

from arena.store.tables import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
