"""Meteor Shower at the table."""
