"""Working with colleagues: merging their copies, and syncing through a PostgreSQL database."""
