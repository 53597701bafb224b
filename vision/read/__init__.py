"""The third stage: what each corner and face says. `candidates.read` runs it."""
