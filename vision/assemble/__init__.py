"""The fourth stage: which candidates are cards, and their names. `naming.assemble` runs it."""
