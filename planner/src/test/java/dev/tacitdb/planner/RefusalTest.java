package dev.tacitdb.planner;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLSyntaxErrorException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Statements that PostgreSQL would run and Tacit does not. */
class RefusalTest {
  private final FakeConnection connection = new FakeConnection();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          CREATE TABLE t (a INT UNIQUE DEFERRABLE) | DEFERRABLE
          CREATE TABLE t (a INT UNIQUE NULLS NOT DISTINCT) | NULLS NOT DISTINCT
          CREATE TABLE t (a TEXT DEFAULT current_user) | user's name
          CREATE TABLE t (a INT REFERENCES ward MATCH FULL) | MATCH FULL
          CREATE TABLE t (a REAL REFERENCES ward) | foreign key
          CREATE TABLE t (a SERIAL REFERENCES ward ON DELETE SET DEFAULT) | nextval
          CREATE TABLE t (a INT, b INT GENERATED ALWAYS AS (a) VIRTUAL) | VIRTUAL
          CREATE TABLE t (a INT) WITH (oids = true) | oids
          CREATE TABLE t (a INTERVAL PRIMARY KEY) | INTERVAL
          CREATE TABLE t (a TEXT CHECK (a ~ '^x')) | driver
          CREATE TABLE t (a TEXT COLLATE "en_US") | COLLATE
          CREATE INDEX ON ward (lower(name)) | expression
          CREATE UNIQUE INDEX ON ward (name) WHERE id > 0 | partial
          CREATE INDEX ON ward USING gin (name) | btree
          CREATE VIEW v AS SELECT nextval('s') | sequence
          CREATE SCHEMA other | schema
          ALTER TABLE ward DISABLE TRIGGER ALL | DISABLE
          CREATE TABLE t () | no columns
          COMMENT ON FUNCTION f IS 'x' | FUNCTION
          SELECT * FROM information_schema.triggers | triggers
          UPDATE information_schema.tables SET table_name = 'x' | view
          SELECT (SELECT max(w.id)) FROM ward w | outer
          SELECT rank() OVER () IN (SELECT id FROM ward) FROM ward | window function
          SELECT 1; SELECT 2 | one statement
          """)
  void whatIsUnsupportedIsNamed(String sql, String name) {
    assertThatThrownBy(() -> connection.command(sql))
        .hasFieldOrPropertyWithValue("SQLState", "0A000")
        .hasMessageContaining(name);
  }

  static Stream<Named<String>> tooComplex() {
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(i -> ", w%d AS (SELECT a.x FROM w%d a, w%d b)".formatted(i + 1, i, i))
            .collect(Collectors.joining());
    return Stream.of(
        Named.of("parentheses", "SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000)),
        Named.of("a long sum", "SELECT 1" + " + 1".repeat(3000)),
        Named.of("a longer sum", "SELECT 1" + " + 1".repeat(100_000)),
        Named.of("a long number", "SELECT " + "9".repeat(5000)),
        Named.of("a dotted name", "SELECT a" + ".a".repeat(5000)),
        Named.of("negations", "SELECT " + "NOT ".repeat(5000) + "TRUE"),
        Named.of(
            "nested CASE",
            "SELECT " + "CASE WHEN TRUE THEN ".repeat(3000) + "1" + " END".repeat(3000)),
        Named.of("repeated operands", "SELECT " + "nullif(".repeat(60) + "1" + ", 2)".repeat(60)),
        Named.of(
            "repeated tests",
            "SELECT " + "(".repeat(40) + "TRUE" + " IN (TRUE, FALSE))".repeat(40)),
        Named.of("doubling WITH", "WITH w0 AS (SELECT 1 AS x)" + doubling + " SELECT * FROM w40"));
  }

  @ParameterizedTest
  @MethodSource("tooComplex")
  void aStatementThatWouldExhaustTheDriverIsTooComplex(String sql) {
    assertThatThrownBy(() -> connection.command(sql))
        .hasFieldOrPropertyWithValue("SQLState", "54001");
  }

  static Stream<Named<String>> malformed() {
    return Stream.of(
        Named.of("a missing last word", "ALTER TABLE ward ALTER name SET STORAGE"),
        Named.of("a missing type", "ALTER TABLE ward ADD z pg_catalog."),
        Named.of("views in views", "CREATE VIEW v (a, b) AS ".repeat(10_000) + "SELECT 1"),
        Named.of("INTO again and again", "SELECT 1" + " INTO t, 1".repeat(10_000)));
  }

  @ParameterizedTest
  @MethodSource("malformed")
  void aMalformedDefinitionIsTheUsersMistake(String sql) {
    assertThatThrownBy(() -> connection.command(sql)).isInstanceOf(SQLSyntaxErrorException.class);
  }

  @Test
  void aHugeStatementIsRefusedUnread() {
    assertThatThrownBy(() -> connection.command("SELECT 1" + " ".repeat(16 << 20)))
        .hasFieldOrPropertyWithValue("SQLState", "54000");
  }
}
