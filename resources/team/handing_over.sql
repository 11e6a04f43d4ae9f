-- The login that made layout 1 hands its objects and its grants to the keeper, and goes on as that role.
GRANT {manager}, {editor}, {reader} TO {keeper} WITH ADMIN OPTION;

ALTER SCHEMA lexapp OWNER TO {keeper};
ALTER TABLE lexapp.project OWNER TO {keeper};
ALTER TABLE lexapp.revisions OWNER TO {keeper};
ALTER TABLE lexapp.media OWNER TO {keeper};
ALTER TABLE lexapp.locks OWNER TO {keeper};
ALTER TABLE lexapp.sidecars OWNER TO {keeper};
ALTER TABLE lexapp.presence OWNER TO {keeper};
ALTER FUNCTION lexapp.take_turn OWNER TO {keeper};
ALTER FUNCTION lexapp.admit OWNER TO {keeper};
ALTER FUNCTION lexapp.refuse OWNER TO {keeper};

DO $$
DECLARE
    roles text[] := ARRAY[{manager_name}, {editor_name}, {reader_name}];
    revokes text;
    grants text;
BEGIN
    SELECT string_agg(DISTINCT format('REVOKE %I FROM %I CASCADE', r.rolname, m.rolname), ';'),
            string_agg(DISTINCT format('GRANT %I TO %I', r.rolname, m.rolname), ';') INTO revokes, grants
        FROM pg_auth_members a JOIN pg_roles r ON r.oid = a.roleid JOIN pg_roles m ON m.oid = a.member
        WHERE r.rolname = ANY(roles) AND m.rolname != {keeper_name}
            AND coalesce((to_jsonb(a) -> 'inherit_option')::boolean, true);
    EXECUTE revokes;
    SET LOCAL ROLE {keeper};
    EXECUTE grants;
END $$;
