"""The four buttons."""
