-- The role that `bidmine sql` runs as, which can read the schema public and nothing else. It is set up on use, not
-- here, so that it also covers tables added later and a user who may not create roles can still migrate.
CREATE FUNCTION private.reader_role() RETURNS name LANGUAGE plpgsql AS $$
DECLARE
  -- Roles belong to the whole server, and one deployment must not read another's tables.
  reader name := 'bidmine_reader_' || current_database();
  relation regclass;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('bidmine reader'));
  BEGIN
    IF to_regrole(quote_ident(reader)) IS NULL THEN
      EXECUTE format('CREATE ROLE %I', reader);
      EXECUTE format('GRANT %I TO CURRENT_USER', reader);
    ELSIF NOT pg_has_role(reader, 'MEMBER') THEN
      EXECUTE format('GRANT %I TO CURRENT_USER', reader);
    END IF;
  EXCEPTION WHEN insufficient_privilege THEN
    IF NOT pg_has_role('pg_database_owner', 'MEMBER') THEN
      RAISE insufficient_privilege USING MESSAGE = format(
        'this user may not create the read-only role. Have an administrator run: CREATE ROLE %I ROLE %I;',
        reader, current_user);
    END IF;
    -- A database's owner is always a member of this role, which has no rights of its own on any table.
    reader := 'pg_database_owner';
  END;

  FOR relation IN
    SELECT oid FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v', 'm')
      AND pg_has_role(relowner, 'USAGE') AND NOT has_table_privilege(reader, oid, 'SELECT')
  LOOP
    EXECUTE format('GRANT SELECT ON %s TO %I', relation, reader);
  END LOOP;
  RETURN reader;
END
$$;

-- For finding snapshots past their retention.
CREATE INDEX snapshots_age ON snapshots (fetched_at);
