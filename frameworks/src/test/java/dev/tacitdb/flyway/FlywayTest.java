package dev.tacitdb.flyway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.flywaydb.core.internal.database.DatabaseTypeRegister;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlywayTest {
  private final String url = "jdbc:tacit:mem:" + UUID.randomUUID();

  @TempDir Path migrations;

  @BeforeEach
  void writeFirstMigration() throws IOException {
    write(
        "V1__notes",
        """
        CREATE TABLE note (id SERIAL PRIMARY KEY, body TEXT);
        CREATE SEQUENCE ticket;
        CREATE VIEW bodies AS SELECT body FROM note;
        INSERT INTO note (body) VALUES ('a;'), (e'b\\';'), ($$c';$$), ($tag$d;$$$tag$), (E'e\\';');
        """);
  }

  @Test
  void migrationsRunOnceAndAnEditedOneFailsValidation() throws Exception {
    write("V2__more", "ALTER TABLE note ADD COLUMN done BOOLEAN NOT NULL DEFAULT false;");
    assertThat(flyway().load().migrate().migrationsExecuted).isEqualTo(2);
    assertThat(flyway().load().migrate().migrationsExecuted).isZero();
    assertThat(column("SELECT body FROM note WHERE NOT done ORDER BY id"))
        .containsExactly("a;", "b';", "c';", "d;$$", "e';");
    flyway().load().validate();
    write("V2__more", "SELECT 1;");
    assertThatThrownBy(flyway().load()::validate).isInstanceOf(FlywayValidateException.class);
    flyway().load().repair();
    flyway().load().validate();
  }

  @Test
  void aFailedMigrationLeavesNothingBehind() throws Exception {
    write("V2__bad", "CREATE TABLE half (a INT);\nDELETE FROM note;\nSELECT nothing FROM note;");
    assertThatThrownBy(flyway().load()::migrate).hasMessageContaining("42703");
    assertThat(column("SELECT version FROM flyway_schema_history")).containsExactly("1");
    assertThat(column("SELECT count(*) FROM note")).containsExactly("5");
    write("V2__bad", "CREATE TABLE half (a INT);");
    assertThat(flyway().load().migrate().migrationsExecuted).isOne();
  }

  @Test
  void cleanDropsEverything() {
    flyway().load().migrate();
    flyway().cleanDisabled(false).load().clean();
    assertThat(flyway().load().migrate().migrationsExecuted).isOne();
  }

  @Test
  void aDatabaseInUseNeedsABaseline() throws Exception {
    column("CREATE TABLE note (id INT)");
    assertThatThrownBy(flyway().load()::migrate).hasMessageContaining("non-empty schema");
    assertThat(flyway().baselineOnMigrate(true).load().migrate().migrationsExecuted).isZero();
    assertThat(column("SELECT type FROM flyway_schema_history")).containsExactly("BASELINE");
  }

  @Test
  void twoApplicationsThatStartTogetherShareTheWork() throws Exception {
    flyway().load().migrate();
    for (int version = 2; version <= 6; version++) {
      write(
          "V" + version + "__row",
          "CREATE TABLE t" + version + " (a INT); INSERT INTO note (body) VALUES ('x');");
    }
    var other = CompletableFuture.supplyAsync(flyway().load()::migrate);
    assertThat(flyway().load().migrate().migrationsExecuted + other.get().migrationsExecuted)
        .isEqualTo(5);
    assertThat(column("SELECT count(*) FROM note WHERE body = 'x'")).containsExactly("5");
  }

  @Test
  void anotherSchemaIsRefusedAndSecretsAreNotLogged() {
    assertThatThrownBy(flyway().schemas("app").load()::migrate)
        .hasMessageContaining("only the schema public");
    assertThat(
            DatabaseTypeRegister.redactJdbcUrl(url + "?passphrase=hunter2&setupToken=opensesame"))
        .startsWith(url)
        .doesNotContain("hunter2", "opensesame");
  }

  private FluentConfiguration flyway() {
    return Flyway.configure().dataSource(url, null, null).locations("filesystem:" + migrations);
  }

  private void write(String name, String sql) throws IOException {
    Files.writeString(migrations.resolve(name + ".sql"), sql);
  }

  private List<String> column(String sql) throws SQLException {
    var values = new ArrayList<String>();
    try (Connection connection = DriverManager.getConnection(url);
        var statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
          values.add(rows.getString(1));
        }
      }
    }
    return values;
  }
}
