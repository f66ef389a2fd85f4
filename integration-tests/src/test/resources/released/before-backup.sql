-- What the backup holds: bases, a delta, constraints, sequences, a view, comments and a user.
CREATE TABLE team (
  id SERIAL PRIMARY KEY, name TEXT NOT NULL UNIQUE, folded TEXT GENERATED ALWAYS AS (lower(name)) STORED)
  WITH (storage = 'indexed');
CREATE TABLE score (
  id BIGINT GENERATED ALWAYS AS IDENTITY (START 100 INCREMENT 10) PRIMARY KEY,
  team INT REFERENCES team ON DELETE CASCADE ON UPDATE SET NULL,
  points NUMERIC(5,1) DEFAULT 2.5 CONSTRAINT sane CHECK (points BETWEEN 0 AND 99));
CREATE INDEX score_by_team ON score (team, points);
INSERT INTO team (name) VALUES ('Ajax'), ('Benfica'), ('Celtic');
INSERT INTO score (team, points) VALUES (1, 1), (2, 2), (3, 3);

CREATE VIEW totals (who, total) AS
  SELECT name, sum(points) FROM team JOIN score ON score.team = team.id WHERE name <> 'Ajax' GROUP BY name;
COMMENT ON TABLE team IS 'Who plays';
COMMENT ON COLUMN team.name IS 'As it is spelled';
CREATE USER ann PASSWORD 'her pass phrase';
GRANT SELECT ON team TO ann;

VACUUM;
UPDATE score SET points = 12 WHERE team = 2;
