"""The default method: a conditional random field whose scores come from a small network."""
