"""A project's taggers: named models, training and annotation."""
