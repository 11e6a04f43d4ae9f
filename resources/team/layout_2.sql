-- Layout 2, made from layout 1. It is run as the keeper, a role without a login that owns everything here.
-- Owning a table and having granted a role both outlast a person's membership, so no person does either.

-- `version` stays the oldest layout whose lexapp can still sync here.
ALTER TABLE lexapp.project ADD layout integer NOT NULL DEFAULT 2;

-- Since PostgreSQL 16, whoever made a role is its MEMBER for good. USAGE is having its rights.
CREATE OR REPLACE FUNCTION lexapp.admit() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog AS $$
BEGIN
    NEW.seq := coalesce((SELECT max(seq) FROM lexapp.revisions), 0) + 1;
    NEW.author := CASE WHEN NEW.author IN ('', session_user) THEN session_user::text
        ELSE NEW.author || ' via ' || session_user END;
    NEW.proposal := NEW.proposal OR NOT pg_has_role(session_user, {manager_name}, 'USAGE')
        AND (NEW.kind = 'verdict' OR EXISTS (SELECT FROM lexapp.locks WHERE record = NEW.record));
    RETURN NEW;
END $$;

-- Parcels of revisions to a corpus's corrections. `lock` is the id of their key, or '' if they are in clear.
-- A corpus is known both by the project's link to it and by its own id, since either can change alone.
CREATE TABLE lexapp.corrections(
    seq bigserial PRIMARY KEY, link text NOT NULL, corpus text NOT NULL, lock text NOT NULL,
    ids text[] NOT NULL, content bytea NOT NULL);
-- `former` are the earlier keys that the encrypted file can still open.
CREATE TABLE lexapp.seals(
    link text PRIMARY KEY, corpus text NOT NULL, lock text NOT NULL CHECK (lock != ''), former text[] NOT NULL,
    login text NOT NULL);
CREATE FUNCTION lexapp.seal_on(link text, corpus text) RETURNS SETOF lexapp.seals LANGUAGE sql AS $$
    SELECT * FROM lexapp.seals s WHERE s.link = $1 OR s.corpus = $2 ORDER BY s.link = $1 DESC LIMIT 1
$$;
CREATE TRIGGER take_turn BEFORE INSERT ON lexapp.corrections EXECUTE FUNCTION lexapp.take_turn();
CREATE TRIGGER take_turn BEFORE INSERT OR UPDATE ON lexapp.sidecars EXECUTE FUNCTION lexapp.take_turn();

CREATE FUNCTION lexapp.admit_correction() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog AS $$
BEGIN
    IF NEW.lock != coalesce((SELECT lock FROM lexapp.seal_on(NEW.link, NEW.corpus)), '') THEN
        RAISE check_violation USING MESSAGE = 'these corrections are not under the key of their corpus';
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER admit BEFORE INSERT ON lexapp.corrections FOR EACH ROW EXECUTE FUNCTION lexapp.admit_correction();

-- Only lexapp 0.1 writes sidecars. An error would make it call the whole sync a failure.
CREATE FUNCTION lexapp.admit_sidecar() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog AS $$
BEGIN
    IF substring(NEW.content FOR 7) != 'LEXSEAL' AND EXISTS (SELECT FROM lexapp.seals WHERE link = NEW.corpus) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER admit BEFORE INSERT OR UPDATE ON lexapp.sidecars FOR EACH ROW EXECUTE FUNCTION lexapp.admit_sidecar();

-- The caller has had the turn since taking in these corrections, and sends them again under the new key.
CREATE FUNCTION lexapp.seal(sealed_link text, sealed_corpus text, new_lock text, former_locks text[]) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    DELETE FROM lexapp.corrections WHERE link = sealed_link OR corpus = sealed_corpus;
    DELETE FROM lexapp.sidecars WHERE corpus = sealed_link;
    INSERT INTO lexapp.seals VALUES (sealed_link, sealed_corpus, new_lock, former_locks, session_user)
        ON CONFLICT DO NOTHING;
    UPDATE lexapp.seals SET lock = new_lock, former = former_locks, login = session_user
        WHERE link = sealed_link OR corpus = sealed_corpus;
    -- lexapp 0.1 tells its user that the corrections from this "login" are under another key.
    INSERT INTO lexapp.sidecars VALUES (sealed_link, 'colleagues with a newer lexapp', '', 'LEXSEAL1');
$$;

CREATE FUNCTION lexapp.give_rights() RETURNS void LANGUAGE plpgsql SET search_path = pg_catalog AS $$
BEGIN
    GRANT USAGE ON SCHEMA lexapp TO {reader};
    GRANT SELECT ON ALL TABLES IN SCHEMA lexapp TO {reader};
    GRANT INSERT, UPDATE ON lexapp.presence TO {reader};
    GRANT INSERT ON lexapp.revisions, lexapp.media, lexapp.corrections TO {editor};
    GRANT USAGE ON ALL SEQUENCES IN SCHEMA lexapp TO {editor};
    GRANT INSERT, UPDATE ON lexapp.sidecars TO {editor};
    GRANT EXECUTE ON FUNCTION lexapp.seal TO {editor};
    GRANT INSERT, DELETE ON lexapp.locks TO {manager};
    GRANT EXECUTE ON FUNCTION lexapp.set_member TO {manager};
    GRANT {reader} TO {editor};
    GRANT {editor} TO {manager};
END $$;

-- Since PostgreSQL 16 a grant can be revoked only by whoever made it, but it also ends with its role.
CREATE FUNCTION lexapp.renew_roles(leaving text) RETURNS void LANGUAGE plpgsql SET search_path = pg_catalog AS $$
DECLARE
    roles text[] := ARRAY[{manager_name}, {editor_name}, {reader_name}];
    grants text;
BEGIN
    SELECT string_agg(DISTINCT format('GRANT %I TO %I', r.rolname, m.rolname), ';') INTO grants
        FROM pg_auth_members a JOIN pg_roles r ON r.oid = a.roleid JOIN pg_roles m ON m.oid = a.member
        WHERE r.rolname = ANY(roles) AND m.rolname != ALL(roles || leaving || current_user::text)
            AND coalesce((to_jsonb(a) -> 'inherit_option')::boolean, true);
    REVOKE ALL ON ALL TABLES IN SCHEMA lexapp FROM {reader}, {editor}, {manager};
    REVOKE ALL ON ALL SEQUENCES IN SCHEMA lexapp FROM {editor};
    REVOKE ALL ON ALL FUNCTIONS IN SCHEMA lexapp FROM {editor}, {manager};
    REVOKE ALL ON SCHEMA lexapp FROM {reader};
    DROP ROLE {reader}, {editor}, {manager};
    CREATE ROLE {reader};
    CREATE ROLE {editor};
    CREATE ROLE {manager};
    PERFORM lexapp.give_rights();
    EXECUTE coalesce(grants, '');
END $$;

-- `new_role` is null to remove the member, and `hashed_password` is null for a login that exists.
CREATE FUNCTION lexapp.set_member(member_name text, new_role text, hashed_password text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    roles text[] := ARRAY[{manager_name}, {editor_name}, {reader_name}];
BEGIN
    -- Managers take turns, so that two cannot remove each other.
    LOCK lexapp.project IN EXCLUSIVE MODE;
    IF NOT pg_has_role(session_user, {manager_name}, 'USAGE') OR new_role != ALL(roles)
        OR member_name::name = ANY(roles::name[] || session_user || current_user) THEN
        RAISE insufficient_privilege;
    END IF;
    IF hashed_password IS NOT NULL THEN
        EXECUTE format('CREATE ROLE %I LOGIN PASSWORD %L', member_name, hashed_password);
    END IF;
    EXECUTE format('REVOKE %I, %I, %I FROM %I', VARIADIC roles || member_name);
    IF pg_has_role(member_name, {reader_name}, 'USAGE') THEN
        PERFORM lexapp.renew_roles(member_name);
    END IF;
    IF new_role IS NOT NULL THEN
        EXECUTE format('GRANT %I TO %I', new_role, member_name);
    END IF;
    DELETE FROM lexapp.presence WHERE login = member_name;
END $$;

REVOKE ALL ON FUNCTION lexapp.seal, lexapp.give_rights, lexapp.renew_roles, lexapp.set_member FROM PUBLIC;
SELECT lexapp.give_rights();
