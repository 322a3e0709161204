"""Keeps things on the disk through power cuts and damage, and makes and restores backups."""
