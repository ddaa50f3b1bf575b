"""The stages of a review, and the pipeline that joins them."""
