"""Who plays, their games, and the afternoons and seasons that those add up to."""
