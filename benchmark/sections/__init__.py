"""One module per section, each with ``measure(run)``, which yields figures."""
