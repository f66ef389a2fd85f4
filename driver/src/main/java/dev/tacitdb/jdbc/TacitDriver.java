package dev.tacitdb.jdbc;

import dev.tacitdb.driver.url.ConnectionProperty;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.url.PropertyValues;
import dev.tacitdb.jdbc.value.Product;
import dev.tacitdb.protocol.SqlState;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:tacit:} URLs, which {@code docs/sql.md} describes. */
public final class TacitDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new TacitDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public boolean acceptsURL(@Nullable String url) {
    return url != null && url.startsWith(ConnectionUrl.PREFIX);
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    return acceptsURL(url)
        ? new TacitConnection(ConnectionUrl.parse(url, orEmpty(properties)))
        : null;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    var values = new PropertyValues(Objects.toString(url, ""), orEmpty(properties));
    return Arrays.stream(ConnectionProperty.values())
        .map(property -> describe(property, values))
        .toArray(DriverPropertyInfo[]::new);
  }

  @Override
  public int getMajorVersion() {
    return Product.MAJOR_VERSION;
  }

  @Override
  public int getMinorVersion() {
    return Product.MINOR_VERSION;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException(
        "The driver keeps no log", SqlState.FEATURE_NOT_SUPPORTED.code());
  }

  private static Properties orEmpty(@Nullable Properties properties) {
    return properties == null ? new Properties() : properties;
  }

  private static DriverPropertyInfo describe(ConnectionProperty property, PropertyValues values) {
    String shown = property.isSecret() ? null : values.text(property).orElse(null);
    var info = new DriverPropertyInfo(property.key(), shown);
    info.description = property.description();
    info.choices = property.choices().isEmpty() ? null : property.choices().toArray(String[]::new);
    return info;
  }
}
