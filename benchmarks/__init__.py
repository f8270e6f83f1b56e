"""Side-by-side timings. Run them with ``python -m benchmarks``."""
