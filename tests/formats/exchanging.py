"""Short ways to export, import and look at the result."""

from lexapp import Project
from lexapp.project.exchange.exporting import export


def export_from(project_path, *arguments, **options):
    with Project.open(project_path) as project:
        return export(project, *arguments, replace=True, **options)
