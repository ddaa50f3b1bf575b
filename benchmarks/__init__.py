"""Speed and cost, measured on loopback. See docs/performance.md."""
