"""The turn that all dice games share."""
