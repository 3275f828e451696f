"""Model headers and configs as facts, and the relations over them as a plan."""
