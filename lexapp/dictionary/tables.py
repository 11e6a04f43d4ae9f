"""The tables of a project file."""

APPLICATION_ID = 0x4C455850  # "LEXP"
FORMAT_VERSION = 1

TABLES = """
-- Facts about this copy of the project. They are neither undone nor merged.
CREATE TABLE local(name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE records(row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, head INTEGER);
CREATE INDEX documents ON records(kind) WHERE kind != 'entry';
CREATE TABLE revisions(
    seq INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, record INTEGER NOT NULL,
    parents TEXT NOT NULL, author TEXT NOT NULL, time INTEGER NOT NULL, label TEXT NOT NULL,
    base INTEGER, body BLOB);
CREATE INDEX histories ON revisions(record);
-- Revisions that do not count: those of a merge that was undone, and proposals for locked entries.
CREATE TABLE aside(seq INTEGER PRIMARY KEY, proposal INTEGER NOT NULL);

CREATE TABLE steps(step INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT NOT NULL, undone INTEGER NOT NULL);
CREATE TABLE changes(
    step INTEGER, record INTEGER, before INTEGER, after INTEGER, written INTEGER NOT NULL,
    PRIMARY KEY(step, record)) WITHOUT ROWID;
CREATE INDEX merged ON changes(step) WHERE NOT written;

-- Derived from the revisions: what each meeting of versions left for a person to decide.
CREATE TABLE conflicts(record INTEGER, meeting TEXT, found TEXT, PRIMARY KEY(record, meeting));
CREATE INDEX unsettled ON conflicts(record) WHERE found IS NOT NULL;
-- The size and time that each media file had when it was last exchanged with the team's server.
CREATE TABLE synced_media(name TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

-- Derived from the current entries.
CREATE TABLE entries(
    row INTEGER PRIMARY KEY, id TEXT NOT NULL, language TEXT NOT NULL, headword TEXT NOT NULL,
    sort_key BLOB NOT NULL, position INTEGER NOT NULL, loose TEXT NOT NULL,
    senses INTEGER NOT NULL, examples INTEGER NOT NULL);
CREATE INDEX alphabetical ON entries(language, sort_key, position, id, loose);
CREATE INDEX spellings ON entries(language, loose);
CREATE TABLE contents(row INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE keys(row INTEGER, kind TEXT, key TEXT, PRIMARY KEY(row, kind, key)) WITHOUT ROWID;
CREATE INDEX holders ON keys(kind, key);
"""
