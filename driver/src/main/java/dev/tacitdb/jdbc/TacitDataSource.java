package dev.tacitdb.jdbc;

import dev.tacitdb.driver.url.ConnectionProperty;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.jdbc.value.SelfWrapper;
import dev.tacitdb.protocol.SqlState;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens a new connection each time. It is a JavaBean, for pools and frameworks to set up. */
public final class TacitDataSource extends PropertyBean implements DataSource, SelfWrapper {
  private static final long serialVersionUID = 1;

  private @Nullable String url;
  private int loginTimeoutSeconds;
  private transient @Nullable PrintWriter logWriter;

  public @Nullable String getUrl() {
    return url;
  }

  public void setUrl(@Nullable String url) {
    this.url = url;
  }

  /** Spring Boot's name for {@code user}. */
  public @Nullable String getUsername() {
    return getUser();
  }

  public void setUsername(@Nullable String name) {
    setUser(name);
  }

  @Override
  public Connection getConnection() throws SQLException {
    return getConnection(getUser(), getPassword());
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    if (url == null) {
      throw SqlState.UNABLE_TO_CONNECT.exception("The data source has no URL. Set its url");
    }
    Properties properties = toProperties();
    properties.setProperty(ConnectionProperty.USER.key(), Objects.toString(user, ""));
    properties.setProperty(ConnectionProperty.PASSWORD.key(), Objects.toString(password, ""));
    if (loginTimeoutSeconds > 0) {
      properties.putIfAbsent(ConnectionProperty.CONNECT_TIMEOUT.key(), loginTimeoutSeconds);
    }
    return new TacitConnection(ConnectionUrl.parse(url, properties));
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeoutSeconds;
  }

  /** The default of {@code connectTimeout}. */
  @Override
  public void setLoginTimeout(int seconds) {
    loginTimeoutSeconds = seconds;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  /** The driver writes nothing to it. */
  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return new TacitDriver().getParentLogger();
  }
}
