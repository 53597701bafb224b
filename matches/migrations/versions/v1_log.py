"""Matches and their events."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("request_key", sa.String(64)),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("written", sa.DateTime, nullable=False),
        sa.UniqueConstraint("request_key", name="matches_request_key"),
    )
    op.create_table(
        "match_events",
        sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("request_key", sa.String(64)),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.UniqueConstraint("match_id", "request_key", name="match_events_request_key"),
    )
