"""The project's file as a whole: copying it, and guarding it while it is open."""
