"""Model packs: headers and configs to facts, and the relations that the rules derive to a summary."""
