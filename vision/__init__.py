"""Pictures in, readings out. Knows no rules and no hardware."""
