"""A drawn table that stands in for a camera."""
