"""Arabic spelling and roots."""
