"""Alembic migrations of the match database, applied whenever it is opened."""
