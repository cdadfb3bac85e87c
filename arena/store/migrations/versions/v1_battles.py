"""Battles, seats and steps."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "battles",
        Column("id", Text, primary_key=True),
        Column("format", Text, nullable=False),
        Column("rules_version", Integer, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("ended_at", Double),
        Column("winner", Text),
        Column("reason", Text),
        Column("setup", LargeBinary),
    )
    op.create_index("battles_by_end", "battles", ["ended_at"])
    op.create_table(
        "seats",
        Column("battle_id", Text, ForeignKey("battles.id"), primary_key=True),
        Column("side", Integer, primary_key=True),
        Column("name", Text, nullable=False),
        Column("agent", Text),
        Column("invitation_hash", LargeBinary),
        Column("invitation_open", Boolean, nullable=False),
        Column("resume_hash", LargeBinary),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "steps",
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
