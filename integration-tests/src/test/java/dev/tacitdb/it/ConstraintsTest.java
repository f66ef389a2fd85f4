package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a script of one connection cannot show. {@link PostgresqlAnswersTest} has the rest. */
class ConstraintsTest extends ConnectedTest {
  @BeforeEach
  void createTables() throws SQLException {
    run(
        """
        CREATE TABLE team (id INT CONSTRAINT team_key PRIMARY KEY, a INT, b TEXT DEFAULT 'x' || 'y',
          UNIQUE (a, b)) WITH (storage = 'indexed')
        """,
        """
        CREATE TABLE player (id SERIAL PRIMARY KEY, team INT REFERENCES team ON DELETE CASCADE,
          b TEXT, a INT CHECK (a > 0), n BIGINT GENERATED ALWAYS AS IDENTITY,
          CONSTRAINT old FOREIGN KEY (b, a) REFERENCES team (b, a) ON UPDATE SET NULL ON DELETE RESTRICT)
          WITH (storage = indexed)
        """,
        "CREATE INDEX ON player (team)",
        "INSERT INTO team VALUES (1, 1), (2, 2)");
  }

  @Test
  void aMessageNamesItsConstraint() {
    assertFails("23505", () -> run("INSERT INTO team VALUES (1, 3)"))
        .hasMessageContaining("team_key");
    assertFails("23505", () -> run("INSERT INTO team VALUES (3, 1)"))
        .hasMessageContaining("team_a_b_key");
    assertFails("23514", () -> run("INSERT INTO player (a) VALUES (0)"))
        .hasMessageContaining("player_a_check");
    assertFails("23503", () -> run("INSERT INTO player (team) VALUES (3)"))
        .hasMessageContaining("player_team_fkey");
    assertFails("23505", () -> run("CREATE UNIQUE INDEX one_b ON team (b)"))
        .hasMessageContaining("one_b");
    assertFails("22023", () -> run("ALTER TABLE team SET (storage = 'heap')"))
        .hasMessageContaining("linear");
  }

  @Test
  void keysIndexesAndDefaultsAreListed() throws SQLException {
    DatabaseMetaData meta = connection.getMetaData();
    String[] link = {
      "FK_NAME",
      "KEY_SEQ",
      "FKCOLUMN_NAME",
      "PKCOLUMN_NAME",
      "PK_NAME",
      "UPDATE_RULE",
      "DELETE_RULE"
    };
    List<String> links =
        List.of(
            "old|1|b|b|team_a_b_key|2|1",
            "old|2|a|a|team_a_b_key|2|1",
            "player_team_fkey|1|team|id|team_key|3|0");

    assertThat(Sql.rows(meta.getImportedKeys(null, "public", "player"), link)).isEqualTo(links);
    assertThat(Sql.rows(meta.getExportedKeys(null, null, "%"), link)).isEqualTo(links);
    assertThat(Sql.rows(meta.getCrossReference(null, null, "team", null, null, "player"), link))
        .isEqualTo(links);
    assertThat(Sql.rows(meta.getImportedKeys(null, null, "team"))).isEmpty();
    assertThat(
            Sql.rows(meta.getIndexInfo(null, null, "%", false, true), "INDEX_NAME", "COLUMN_NAME"))
        .containsExactly(
            "player_pkey|id",
            "player_team_idx|team",
            "team_a_b_key|a",
            "team_a_b_key|b",
            "team_key|id");
    assertThat(Sql.rows(meta.getIndexInfo(null, null, "player", true, true), "INDEX_NAME"))
        .containsExactly("player_pkey");
    assertThat(
            Sql.rows(
                meta.getColumns(null, null, "%", null),
                "COLUMN_NAME",
                "COLUMN_DEF",
                "IS_AUTOINCREMENT"))
        .contains(
            "id|nextval('player_id_seq'::regclass)|YES",
            "n|null|YES",
            "b|'x' || 'y'|NO",
            "a|null|NO");
  }

  @Test
  void aBatchNumbersItsRowsInOrder() throws SQLException {
    Sql.batch(
        connection,
        "INSERT INTO player VALUES (DEFAULT, 1, NULL, ?)",
        IntStream.rangeClosed(1, 9000).mapToObj(List::of));

    assertThat(rows("SELECT count(*), lastval() FROM player WHERE id = a AND n = a"))
        .containsExactly("9000|9000");
  }

  @Test
  void writersThatMeetOnAForeignKeyQueueAndLeaveNoOrphan() throws Exception {
    var teams = new AtomicInteger(10);
    Concurrently.run(
        4,
        () -> {
          try (Connection own = server.connect()) {
            for (int i = 0; i < 10; i++) {
              int team = teams.incrementAndGet();
              Sql.run(
                  own,
                  "INSERT INTO team (id) VALUES (" + team + ")",
                  "BEGIN",
                  "INSERT INTO player (team) VALUES (" + team + "), (1)",
                  "COMMIT",
                  "INSERT INTO player (team) SELECT id FROM team WHERE id = " + team,
                  "DELETE FROM team WHERE id = " + team);
            }
          }
          return null;
        });

    assertThat(rows("SELECT team, count(DISTINCT n) FROM player GROUP BY team"))
        .containsExactly("1|40");
  }

  @Test
  void aParentWaitsForAnOpenInsertOfItsChildButASequenceDoesNot() throws SQLException {
    try (Connection other = server.connect()) {
      run("BEGIN", "INSERT INTO player (team) VALUES (2)");
      Sql.run(other, "SET lock_timeout = 1");

      assertThat(Sql.rows(other, "SELECT nextval('player_id_seq')")).containsExactly("2");
      assertFails("55P03", () -> Sql.run(other, "DELETE FROM team WHERE id = 2"));
      run("COMMIT");
      Sql.run(other, "DELETE FROM team WHERE id = 2");
    }
    assertThat(rows("SELECT id FROM player")).isEmpty();
  }

  @Test
  void aUserNeedsNoPrivilegeOnWhatAWriteReaches() throws SQLException {
    var coach = new Analyst("coach", "a long password");
    run(coach.creation(), "GRANT INSERT ON player TO coach");
    try (Connection own = coach.connect(server)) {
      Sql.run(own, "INSERT INTO player (team) VALUES (1), (2)");
      assertFails("42501", () -> Sql.run(own, "SELECT nextval('player_id_seq')"))
          .hasMessageContaining("player_id_seq");
      assertFails("42501", () -> Sql.run(own, "SELECT lastval()"));
      assertFails("42501", () -> Sql.run(own, "CREATE INDEX ON player (a)"));

      run(
          "REVOKE ALL ON player FROM coach",
          "GRANT SELECT, DELETE ON team TO coach",
          "GRANT USAGE ON SEQUENCE player_id_seq TO coach");
      Sql.run(own, "DELETE FROM team WHERE id = 1");
      assertThat(Sql.rows(own, "SELECT nextval('player_id_seq')")).containsExactly("3");
      assertFails("42501", () -> Sql.run(own, "SELECT setval('player_id_seq', 1)"));
    }
    assertThat(rows("SELECT team FROM player")).containsExactly("2");
  }

  @Test
  void eachPrivilegeOnASequenceIsRevokedAlone() throws SQLException {
    var clerk = new Analyst("clerk", "a long password");
    run("CREATE SEQUENCE s", clerk.creation(), "GRANT ALL ON SEQUENCE s TO clerk");
    try (Connection own = clerk.connect(server)) {
      run("REVOKE UPDATE, SELECT ON SEQUENCE s FROM clerk");
      assertThat(Sql.rows(own, "SELECT nextval('s')")).containsExactly("1");
      assertThat(Sql.rows(own, "SELECT currval('s')")).containsExactly("1");
      assertFails("42501", () -> Sql.run(own, "SELECT setval('s', 7)"));

      run("GRANT UPDATE ON SEQUENCE s TO clerk", "REVOKE USAGE ON SEQUENCE s FROM clerk");
      assertThat(Sql.rows(own, "SELECT setval('s', 7)")).containsExactly("7");
      assertThat(Sql.rows(own, "SELECT nextval('s')")).containsExactly("8");
      assertFails("42501", () -> Sql.run(own, "SELECT currval('s')"));

      run("GRANT SELECT ON SEQUENCE s TO clerk", "REVOKE UPDATE ON SEQUENCE s FROM clerk");
      assertThat(Sql.rows(own, "SELECT lastval()")).containsExactly("8");
      assertFails("42501", () -> Sql.run(own, "SELECT nextval('s')"));
    }
  }

  @Test
  void aKeyUpdateCascadesThroughSeveralKeysIntoItsOwnTable() throws SQLException {
    run(
        """
        CREATE TABLE staff (tenant INT, id INT, a INT, b INT, c INT, PRIMARY KEY (tenant, id),
          FOREIGN KEY (tenant, a) REFERENCES staff ON UPDATE CASCADE,
          FOREIGN KEY (tenant, b) REFERENCES staff ON UPDATE CASCADE,
          FOREIGN KEY (tenant, c) REFERENCES staff ON UPDATE CASCADE)
        """,
        "INSERT INTO staff VALUES (1, 1, NULL, NULL, NULL), (1, 2, 1, NULL, 1)",
        "UPDATE staff SET id = 9 WHERE id = 1");

    assertThat(rows("SELECT a + c FROM staff WHERE id = 2")).containsExactly("18");
  }

  @Test
  void nextvalIsRefusedWhereARowCouldCallItTwiceOrNotAtAll() {
    for (String query :
        List.of(
            "SELECT id FROM team WHERE id < nextval('player_id_seq')",
            "SELECT * FROM team, (SELECT nextval('player_id_seq')) drawn",
            "SELECT sum(nextval('player_id_seq')) FROM team",
            "SELECT CASE WHEN id = 1 THEN setval('player_id_seq', 5) END FROM team")) {
      assertFails("0A000", () -> run(query));
    }
  }

  @Test
  void aCrashBringsBackNoValueAndLosesNoConstraint() throws Exception {
    run("INSERT INTO player (team) VALUES (1)", "BEGIN");
    assertThat(rows("SELECT nextval('player_id_seq')")).containsExactly("2");

    server.close();
    server.start();
    try (Connection again = server.connect()) {
      Sql.run(again, "INSERT INTO player (team) VALUES (2)", "DELETE FROM team WHERE id = 1");
      assertThat(Sql.rows(again, "SELECT n FROM player WHERE id > 2")).containsExactly("2");
      assertFails("23514", () -> Sql.run(again, "UPDATE player SET a = -1"));
    }
  }
}
