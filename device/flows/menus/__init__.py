"""The pages around the games: choosing one, setting it up, putting it right and ending it."""
