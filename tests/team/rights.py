"""What a login can do on the server, found by trying."""

from lexapp.project.team.connecting import connected

_TRIALS = {
    "reader": "SELECT FROM lexapp.revisions, lexapp.media, lexapp.sidecars",
    "editor": "INSERT INTO lexapp.revisions VALUES (0, 'x', 'x', 'entry', '', '', 0, '', NULL, false)",
    "manager": "INSERT INTO lexapp.locks VALUES ('x')",
}


def rights(team, name):
    """The highest role whose work the server accepts from the login."""
    import psycopg

    role = "none"
    with connected(team.login(name)) as server:
        for tried, statement in _TRIALS.items():
            try:
                with server.transaction(force_rollback=True):
                    server.execute(statement)
                role = tried
            except psycopg.errors.InsufficientPrivilege:
                continue
    return role
