-- Every other form that a database stores. ReleasedFilesTest says what must be read back.
SET TIME ZONE 'UTC';

CREATE TABLE every_type (
  id INT PRIMARY KEY, b BOOLEAN, i2 SMALLINT, i8 BIGINT, n9 DECIMAL(9,2), n18 DECIMAL(18,4), n38 DECIMAL(38,10),
  r REAL, d DOUBLE PRECISION, c CHAR(3), v VARCHAR(5), t TEXT, dt DATE, ts TIMESTAMP, tz TIMESTAMPTZ(3), tm TIME,
  iv INTERVAL, u UUID, bytes BYTEA);
INSERT INTO every_type VALUES
  (1, true, -32768, -9223372036854775807, -1234567.89, 12345678901234.5678, -1234567890123456789012345678.0123456789,
   -1.5, 2.25e100, 'a', 'é€', 'a text that is longer than thirty-two bytes', '0001-01-01', '2024-02-29 13:45:30.123456',
   '2024-02-29 13:45:30.125+02', '23:59:59.999999', '1 year 2 mons -3 days 04:05:06.5',
   'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\x00ff10');
INSERT INTO every_type (id) VALUES (2);

CREATE TABLE no_key (words TEXT) WITH (storage = 'linear');
INSERT INTO no_key VALUES ('twice'), ('twice'), ('gone');

CREATE TABLE bounded (a INT, b INT, PRIMARY KEY (b, a)) WITH (capacity = 3);
INSERT INTO bounded VALUES (2, 1);

CREATE TABLE coded (
  id INT PRIMARY KEY, plain TEXT, e1 INT ENCODING ED1, e2 INT ENCODING ED2, e3 INT ENCODING ED3, e4 INT ENCODING ED4,
  e5 VARCHAR(4) ENCODING ED5(2), e6 INT ENCODING ED6, e7 INT ENCODING ED7, e8 INT ENCODING ED8, e9 INT ENCODING ED9)
  WITH (protection = 'encrypted');
CREATE INDEX ON coded (plain);
INSERT INTO coded VALUES
  (1, 'one', 30, 30, 30, 30, 'c', 30, 30, 30, 30),
  (2, 'two', 10, 10, 10, 10, 'a', 10, 10, 10, 10),
  (3, 'three', 30, 30, 30, 30, 'c', 30, 30, 30, 30);
INSERT INTO coded (id) VALUES (4);

CREATE SEQUENCE ticket AS SMALLINT START 7 INCREMENT -3 MINVALUE 1 MAXVALUE 9 CYCLE;

-- The rows above go into bases.
VACUUM;

-- These go into deltas, which the DROP's checkpoint writes to segments.
UPDATE score SET points = 20 WHERE team = 2;
DELETE FROM no_key WHERE words = 'gone';
INSERT INTO coded VALUES (5, 'five', 20, 20, 20, 20, 'b', 20, 20, 20, 20);
DROP TABLE scratch;

-- The rest stays in the log.
INSERT INTO every_type SELECT 3, b, i2, i8, n9, n18, n38, r, d, c, v, t, dt, ts, tz, tm, iv, u, bytes FROM every_type WHERE id = 1;
INSERT INTO every_type VALUES
  (4, false, 32767, 9223372036854775807, 0.01, -0.0001, 0.0000000001, 'NaN', '-Infinity', 'xyz', '', '', '9999-12-31',
   '1969-12-31 23:59:59', '1970-01-01 00:00:00+00', '00:00', '-1 day', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '');
INSERT INTO team (name) VALUES ('Dynamo');
INSERT INTO score (team) VALUES (4);
DELETE FROM team WHERE name = 'Celtic';
UPDATE coded SET id = 6 WHERE id = 3;
INSERT INTO bounded VALUES (1, 2);
ALTER TABLE bounded SET (mode = 'padded');
CREATE TABLE late (a INT UNIQUE CHECK (a > 0), seen TIMESTAMPTZ DEFAULT now());
INSERT INTO late VALUES (1, NULL);
ALTER TABLE late RENAME TO latest;
COMMENT ON VIEW totals IS 'All but one';
SELECT setval('ticket', 4);
CREATE USER bob PASSWORD 'his pass phrase';
ALTER USER bob SET mode = 'padded';
GRANT INSERT ON no_key TO ann;
GRANT USAGE ON SEQUENCE ticket TO ann;
GRANT SELECT ON latest TO PUBLIC;
CREATE TABLE formulas (
  at TIMESTAMPTZ,
  paris TIMESTAMP GENERATED ALWAYS AS (at AT TIME ZONE 'Europe/Paris') STORED,
  week TIMESTAMP GENERATED ALWAYS AS (date_trunc('week', at AT TIME ZONE 'UTC')) STORED,
  quarter TIMESTAMP GENERATED ALWAYS AS (date_trunc('quarter', at AT TIME ZONE 'UTC')) STORED,
  buckets INT CONSTRAINT within CHECK (width_bucket(1.5, 0, 3, buckets) > 0));
CREATE INDEX by_time ON formulas (at);
COMMENT ON INDEX by_time IS 'For ranges';
COMMENT ON CONSTRAINT within ON formulas IS 'Always';
