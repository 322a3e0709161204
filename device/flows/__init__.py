"""What each press and sighting leads to. Flows decide; they neither draw nor touch hardware."""
