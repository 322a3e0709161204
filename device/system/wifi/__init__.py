"""The device's own Wi-Fi network, and the house network that it may join instead."""
