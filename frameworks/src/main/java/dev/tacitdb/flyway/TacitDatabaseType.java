package dev.tacitdb.flyway;

import java.sql.Connection;
import java.sql.Types;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/** A service by which Flyway recognises Tacit. */
public final class TacitDatabaseType extends BaseDatabaseType {
  private static final List<Pattern> SECRETS =
      Stream.of("password", "passphrase", "keyStorePassword", "setupToken")
          .map(property -> Pattern.compile("[?&]" + property + "=([^&]*)"))
          .toList();

  @Override
  public String getName() {
    return "Tacit";
  }

  @Override
  public int getNullType() {
    return Types.NULL;
  }

  @Override
  public boolean handlesJDBCUrl(String url) {
    return url.startsWith("jdbc:tacit:");
  }

  @Override
  public String getDriverClass(String url, ClassLoader loader) {
    return "dev.tacitdb.jdbc.TacitDriver";
  }

  @Override
  public boolean handlesDatabaseProductNameAndVersion(
      String name, String version, Connection connection) {
    return name.startsWith(getName() + " ");
  }

  /** What Flyway hides when it logs a URL. */
  @Override
  public List<Pattern> getJDBCCredentialsPatterns() {
    return SECRETS;
  }

  @Override
  public Database<?> createDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    return new TacitDatabase(configuration, connections, interceptor);
  }

  @Override
  public Parser createParser(
      Configuration configuration, ResourceProvider resources, ParsingContext context) {
    return new TacitParser(configuration, context);
  }
}
