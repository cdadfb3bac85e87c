"""The tables as they are today. A change here needs a migration, and a higher `SCHEMA_VERSION`."""

from typing import Final

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text

SCHEMA_VERSION: Final = 1
VERSION_TABLE: Final = "arena_version"

metadata: Final = MetaData()

# Ids sort by age, so lists page by id, and the steps of live battles share the last few pages of their index.
battles: Final = Table(
    "battles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("format", Text, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("winner", Text),
    Column("reason", Text),
    Column("setup", LargeBinary),
    Index("battles_by_end", "ended_at"),
)

seats: Final = Table(
    "seats",
    metadata,
    Column("battle_id", Text, ForeignKey("battles.id"), primary_key=True),
    Column("side", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("agent", Text),
    Column("invitation_hash", LargeBinary),
    Column("invitation_open", Boolean, nullable=False),
    Column("resume_hash", LargeBinary),
    sqlite_with_rowid=False,
)

steps: Final = Table(
    "steps",
    metadata,
    Column("battle_id", Text, ForeignKey("battles.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("p1_choice", Text),
    Column("p2_choice", Text),
    Column("p1_chooser", Text),
    Column("p2_chooser", Text),
    Column("events", LargeBinary, nullable=False),
    Column("position", LargeBinary, nullable=False),
)
