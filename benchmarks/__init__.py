"""Speed and memory, beside a peer. Run `python -m benchmarks`."""
