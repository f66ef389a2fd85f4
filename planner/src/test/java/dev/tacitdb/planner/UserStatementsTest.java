package dev.tacitdb.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tacitdb.planner.access.Password;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What statements about users ask of the driver. The SQLSTATEs are those of PostgreSQL 15. */
class UserStatementsTest {
  private static final long VERSION = FakeConnection.HOSPITAL.version();

  private final FakeConnection connection = new FakeConnection();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE USER Ann PASSWORD 'x' | ann | x
          create user "Ann ""B"" Lee" with encrypted password 'it''s'; | Ann "B" Lee | it's
          CREATE ROLE ann PASSWORD E'a\\tb' LOGIN | ann | a\tb
          CREATE ROLE _zoë WITH NOSUPERUSER INHERIT LOGIN /* c */ PASSWORD 'пароль' | _zoë | пароль
          CREATE USER password PASSWORD 'md5' | password | md5
          CREATE USER ann | ann |
          CREATE USER ann PASSWORD NULL | ann |
          CREATE USER ann PASSWORD '' | ann |
          """)
  void createGivesTheNameAndThePassword(String sql, String name, String password)
      throws SQLException {
    var create = (UserCommand.Create) connection.command(sql);

    assertThat(create.name()).isEqualTo(name);
    assertThat(create.password().map(Password::text).orElse(null)).isEqualTo(password);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ann", "CURRENT_USER", "session_user", "current_role"})
  void alterKnowsWhoTheCurrentUserIs(String name) throws SQLException {
    Command command = new FakeConnection("ann").command("ALTER USER " + name + " PASSWORD 'x'");

    assertThat(((UserCommand.SetPassword) command).name()).isEqualTo("ann");
  }

  @Test
  void renameAndDropNeedNoCatalog() throws SQLException {
    assertThat(connection.command("ALTER ROLE ann RENAME TO Bob"))
        .isEqualTo(new UserCommand.Rename("ann", "bob"));
    assertThat(connection.command("DROP USER IF EXISTS ann, bob"))
        .isEqualTo(new UserCommand.Drop(List.of("ann", "bob"), true));
    assertThat(connection.command("DROP USER if"))
        .isEqualTo(new UserCommand.Drop(List.of("if"), false));
    assertThat(connection.fetches).isZero();
  }

  @Test
  void grantAndRevokeGiveTablesBitsAndUsers() throws SQLException {
    assertThat(connection.command("GRANT SELECT, UPDATE ON TABLE note, public.ward TO ann, PUBLIC"))
        .isEqualTo(new UserCommand.Grant(VERSION, List.of(3, 1), 5, 0, List.of("ann", "public")));
    assertThat(connection.command("REVOKE ALL ON ALL TABLES IN SCHEMA public FROM ann CASCADE"))
        .isEqualTo(new UserCommand.Grant(VERSION, List.of(1, 2, 3), 0, 127, List.of("ann")));
    assertThat(connection.command("GRANT insert, delete, insert ON stay TO CURRENT_USER, ann"))
        .isEqualTo(new UserCommand.Grant(VERSION, List.of(2), 10, 0, List.of("ann")));
    assertThat(connection.command("GRANT USAGE ON SCHEMA public TO ann"))
        .isEqualTo(new UserCommand.Grant(VERSION, List.of(), 0, 0, List.of("ann")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE USER public | 42939
          CREATE USER "none" | 42939
          CREATE USER pg_ann | 42939
          CREATE USER CURRENT_USER | 42939
          CREATE USER owner | 42710
          CREATE USER | 42601
          CREATE USER user | 42601
          CREATE USER select | 42601
          CREATE USER "" | 42601
          CREATE USER ann PASSWORD ? | 42601
          CREATE USER ann PASSWORD 'a' PASSWORD 'b' | 42601
          CREATE USER ann ENCRYPTED PASSWORD NULL | 42601
          ALTER USER ann RENAME TO public | 42939
          ALTER USER public RENAME TO ann | 42939
          ALTER USER CURRENT_USER RENAME TO ann | 42939
          DROP USER public | 22023
          DROP USER CURRENT_USER | 22023
          DROP USER owner | 55006
          DROP USER ann, | 42601
          DROP USER ann CASCADE | 42601
          GRANT SELECT ON nothing TO ann | 42P01
          GRANT SELECT ON type TO ann | 42P01
          GRANT SELECT ON ALL TABLES IN SCHEMA other TO ann | 3F000
          GRANT USAGE ON ward TO ann | 0LP01
          GRANT READ ON ward TO ann | 42601
          GRANT ALL, SELECT ON ward TO ann | 42601
          GRANT SELECT ON ward FROM ann | 42601
          GRANT SELECT ON ward TO none | 42939
          GRANT SELECT ON | 42601
          """)
  void mistakesHaveTheirStates(String sql, String state) {
    assertThatThrownBy(() -> connection.command(sql))
        .hasFieldOrPropertyWithValue("SQLState", state);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE USER ann SUPERUSER | SUPERUSER
          CREATE USER ann PASSWORD 'x' VALID UNTIL '2030-01-01' | VALID UNTIL
          CREATE USER ann CONNECTION LIMIT 1 | CONNECTION LIMIT
          CREATE USER ann IN ROLE staff | IN ROLE
          CREATE USER ann PASSWORD 'md50123456789abcdef0123456789abcdef' | md5
          CREATE USER ann PASSWORD 'SCRAM-SHA-256$4096:a$b:c' | SCRAM
          CREATE ROLE staff | LOGIN
          CREATE USER ann; DROP USER ann | one statement
          ALTER USER ann NOLOGIN | NOLOGIN
          ALTER USER ann SET search_path = a | SET
          ALTER USER ann | without PASSWORD
          ALTER USER CURRENT_USER PASSWORD 'x' | rotate-key
          GRANT staff TO ann | Membership
          REVOKE staff FROM ann | Membership
          GRANT SELECT (id) ON ward TO ann | columns
          GRANT ALL (id) ON ward TO ann | columns
          GRANT SELECT ON ward TO ann WITH GRANT OPTION | WITH GRANT OPTION
          REVOKE GRANT OPTION FOR SELECT ON ward FROM ann | GRANT OPTION
          GRANT CONNECT ON DATABASE clinic TO ann | DATABASE
          GRANT CREATE ON SCHEMA public TO ann | SCHEMA
          REVOKE USAGE ON SCHEMA public FROM ann | SCHEMA
          GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA public TO ann | FUNCTIONS
          """)
  void whatIsUnsupportedIsNamed(String sql, String name) {
    assertThatThrownBy(() -> connection.command(sql))
        .hasFieldOrPropertyWithValue("SQLState", "0A000")
        .hasMessageContaining(name);
  }

  @Test
  void aNameOverTheLimitIsCut() throws SQLException {
    assertThat(connection.command("DROP USER " + "é".repeat(32)))
        .isEqualTo(connection.command("DROP USER " + "é".repeat(31)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE USER ann PASSWORD hunter2",
        "CREATE USER ann PASSWORD \"hunter2\"",
        "CREATE USER ann PASSWORD 'hunter2",
        "CREATE USER ann PASSWORD 'a'hunter2'",
        "CREATE USER ann PASSWORD 'a' /* hunter2",
        "CREATE USER ann PASSWORD E'\\uhunter2'",
        "CREATE USER ann PASSWORD $$hunter2",
        "CREATE USER ann PASSWORD 'hunter2' SUPERUSER",
        "CREATE USER ann PASWORD 'hunter2'",
        "CREATE USER ann 'hunter2'",
        "CREATE USER PASSWORD 'hunter2'",
        "CREATE USER ann IDENTIFIED BY 'hunter2'",
        "CREAT USER ann PASSWORD 'hunter2'",
        "ALTER ann PASSWORD 'hunter2'",
        "PASSWORD 'hunter2'",
        "GRANT ALL ON ward TO ann IDENTIFIED BY 'hunter2'"
      })
  void noErrorShowsAPassword(String sql) {
    var printed = new StringWriter();
    catchThrowable(() -> connection.command(sql)).printStackTrace(new PrintWriter(printed));

    assertThat(printed.toString()).contains("java.sql.SQL").doesNotContainIgnoringCase("hunter2");
  }

  @Test
  void aPrintedCommandShowsNoPassword() throws SQLException {
    assertThat(connection.command("CREATE USER ann PASSWORD 'hunter2'").toString())
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"current_user", "session_user", "user", "current_role"})
  void theCurrentUserIsASecretParameter(String word) throws SQLException {
    Command.Run ann = new FakeConnection("ann").run("SELECT " + word);
    Command.Run bob = new FakeConnection("robert").run("SELECT " + word);

    assertThat(ann.plan()).isEqualTo(bob.plan());
    assertThat(FakeConnection.firstRow(ann.parameters())).containsExactly("ann");
    assertThat(ann.columns()).extracting(Command.ResultColumn::label).containsExactly(word);
  }

  @Test
  void inQuotesUserIsAColumn() {
    assertThatThrownBy(() -> connection.command("SELECT \"user\" FROM ward"))
        .hasFieldOrPropertyWithValue("SQLState", "42703");
  }
}
