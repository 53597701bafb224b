"""The four networks: their layers, batches and losses, and how they are trained and stored."""
