"""Widgets and dialogs that every tab uses."""
