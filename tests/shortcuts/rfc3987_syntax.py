"""Keeps out a library that takes two seconds to import. jsonschema, under Jupyter, does without it."""

raise ImportError("The tests validate no IRI")
