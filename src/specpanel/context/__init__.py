"""Finding, ranking and bundling the sources that the panel reads."""
