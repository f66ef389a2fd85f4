package dev.tacitdb.driver.session;

import java.sql.SQLException;

/** Something that is done on a session. */
@FunctionalInterface
public interface Work<T> {
  T run() throws SQLException;
}
