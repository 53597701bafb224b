"""``scan`` and ``score``, which join reading to scoring."""
