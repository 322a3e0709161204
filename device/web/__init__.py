"""The page for phones, tablets and TVs."""
