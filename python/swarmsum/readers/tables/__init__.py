"""Tables and JSON: one document per record."""
