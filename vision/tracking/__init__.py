"""The one model of what lies on the table. Frames become blobs, blobs become tracks, and tracks give events."""
