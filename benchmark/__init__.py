"""Every measured figure, each beside its baseline: ``python -m benchmark [SECTION...]``."""
