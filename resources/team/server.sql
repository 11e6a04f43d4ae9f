-- Layout 1 of a project on a team's server. {manager}, {editor} and {reader} stand for this database's roles.
CREATE SCHEMA lexapp;
CREATE TABLE lexapp.project(id text NOT NULL, version integer NOT NULL);

CREATE TABLE lexapp.revisions(
    seq bigint PRIMARY KEY, id text NOT NULL UNIQUE, record text NOT NULL, kind text NOT NULL,
    parents text NOT NULL, author text NOT NULL, time bigint NOT NULL, label text NOT NULL,
    body bytea, proposal boolean NOT NULL);
CREATE TABLE lexapp.media(seq bigserial UNIQUE, name text PRIMARY KEY, digest text NOT NULL, content bytea NOT NULL);
CREATE TABLE lexapp.locks(record text PRIMARY KEY);
-- Each member has their own rows in these two.
CREATE TABLE lexapp.sidecars(
    corpus text, login text DEFAULT session_user, digest text NOT NULL, content bytea NOT NULL,
    PRIMARY KEY(corpus, login));
CREATE TABLE lexapp.presence(login text PRIMARY KEY DEFAULT session_user, record text NOT NULL, seen timestamptz NOT NULL);

-- Writers take turns, so that numbers are in the order of commits and a reader misses nothing.
CREATE FUNCTION lexapp.take_turn() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(1279613008);
    RETURN NULL;
END $$;
CREATE TRIGGER take_turn BEFORE INSERT ON lexapp.revisions EXECUTE FUNCTION lexapp.take_turn();
CREATE TRIGGER take_turn BEFORE INSERT ON lexapp.media EXECUTE FUNCTION lexapp.take_turn();

CREATE FUNCTION lexapp.admit() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog AS $$
BEGIN
    NEW.seq := coalesce((SELECT max(seq) FROM lexapp.revisions), 0) + 1;
    -- What a member passes on from someone else says so.
    NEW.author := CASE WHEN NEW.author IN ('', session_user) THEN session_user::text
        ELSE NEW.author || ' via ' || session_user END;
    NEW.proposal := NEW.proposal OR NOT pg_has_role(session_user, {manager_name}, 'MEMBER')
        AND (NEW.kind = 'verdict' OR EXISTS (SELECT FROM lexapp.locks WHERE record = NEW.record));
    RETURN NEW;
END $$;
CREATE TRIGGER admit BEFORE INSERT ON lexapp.revisions FOR EACH ROW EXECUTE FUNCTION lexapp.admit();

CREATE FUNCTION lexapp.refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE insufficient_privilege USING MESSAGE = 'history cannot be rewritten';
END $$;
CREATE TRIGGER refuse BEFORE UPDATE OR DELETE OR TRUNCATE ON lexapp.revisions EXECUTE FUNCTION lexapp.refuse();

ALTER TABLE lexapp.sidecars ENABLE ROW LEVEL SECURITY;
ALTER TABLE lexapp.presence ENABLE ROW LEVEL SECURITY;
CREATE POLICY seen ON lexapp.sidecars FOR SELECT USING (true);
CREATE POLICY seen ON lexapp.presence FOR SELECT USING (true);
CREATE POLICY own ON lexapp.sidecars USING (login = session_user);
CREATE POLICY own ON lexapp.presence USING (login = session_user);

GRANT USAGE ON SCHEMA lexapp TO {reader};
GRANT SELECT ON ALL TABLES IN SCHEMA lexapp TO {reader};
GRANT INSERT, UPDATE ON lexapp.presence TO {reader};
GRANT INSERT ON lexapp.revisions, lexapp.media TO {editor};
GRANT USAGE ON ALL SEQUENCES IN SCHEMA lexapp TO {editor};
GRANT INSERT, UPDATE ON lexapp.sidecars TO {editor};
GRANT INSERT, DELETE ON lexapp.locks TO {manager};
GRANT {reader} TO {editor};
GRANT {editor} TO {manager};
GRANT {reader}, {editor} TO {manager} WITH ADMIN OPTION;
GRANT {manager} TO SESSION_USER;
