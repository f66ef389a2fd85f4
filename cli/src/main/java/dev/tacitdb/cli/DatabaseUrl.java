package dev.tacitdb.cli;

import dev.tacitdb.driver.url.ConnectionProperty;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.url.PropertyValues;
import dev.tacitdb.jdbc.TacitDriver;
import dev.tacitdb.planner.access.UserNames;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments with which a command connects. */
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class DatabaseUrl {
  @Parameters(
      index = "0",
      paramLabel = "URL",
      description =
          "A JDBC URL. A password that it lacks comes from TACIT_PASSWORD,"
              + " TACIT_KEY_STORE_PASSWORD or the terminal.")
  String url;

  @Option(
      names = "--passphrase",
      arity = "0",
      description = "Connect with a passphrase, from TACIT_PASSPHRASE or the terminal.")
  boolean passphrase;

  private @Nullable Properties secrets;

  /** For the commands that only the owner can run, which never create a database. */
  ConnectionUrl ofOwner() throws IOException, SQLException {
    return parse().withoutCreate();
  }

  ConnectionUrl parse() throws IOException, SQLException {
    return ConnectionUrl.parse(url, secrets());
  }

  /** Not by DriverManager, whose error for a mistyped URL would repeat any secret in it. */
  Connection connect() throws IOException, SQLException {
    parse();
    return Objects.requireNonNull(new TacitDriver().connect(url, secrets()));
  }

  private Properties secrets() throws IOException, SQLException {
    if (secrets == null) {
      secrets = ask();
    }
    return secrets;
  }

  private Properties ask() throws IOException, SQLException {
    var answers = new Properties();
    var inUrl = new PropertyValues(url, answers);
    if (passphrase) {
      answers.setProperty(ConnectionProperty.PASSPHRASE.key(), SecretInput.PASSPHRASE.read());
    }
    if (inUrl.text(ConnectionProperty.KEY_STORE).isPresent()
        && inUrl.text(ConnectionProperty.KEY_STORE_PASSWORD).isEmpty()) {
      answers.setProperty(
          ConnectionProperty.KEY_STORE_PASSWORD.key(), SecretInput.KEY_STORE_PASSWORD.read());
    }
    if (!inUrl.text(ConnectionProperty.USER).orElse(UserNames.OWNER).equals(UserNames.OWNER)
        && inUrl.text(ConnectionProperty.PASSWORD).isEmpty()) {
      answers.setProperty(ConnectionProperty.PASSWORD.key(), SecretInput.PASSWORD.read());
    }
    return answers;
  }
}
