"""Which fields are never published, and the names by which a file tells fields apart."""

from lexapp.dictionary import Field, Schema

# Workflow, even in a project that has not marked it private.
_WORKFLOW = ("sort_as", "query", "status", "assignee", "comment")
# Begins the source of a field that holds what was private in another project.
PRIVATE_SOURCE = "private:"


def is_private(field: Field) -> bool:
    return field.private or field.role in _WORKFLOW


def distinct_label(schema: Schema, name: str) -> str:
    """A label that no other field has."""
    if name == "example_translation":
        return "Example translation"
    label = schema[name].label
    if name != "translation" and sum(other.label == label for other in schema.fields.values()) > 1:
        return f"{label} [{name}]"
    return label
