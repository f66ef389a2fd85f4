package dev.tacitdb.jdbc.result;

import dev.tacitdb.driver.session.DatabaseSession;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;

/**
 * The statement that gave a result set, and how things stood when it ran.
 *
 * @param maxFieldSize zero for none
 * @param commits how many the session had made
 */
public record Origin(
    Statement statement,
    DatabaseSession session,
    CursorKind kind,
    int fetchSize,
    int maxFieldSize,
    ZoneId zone,
    long commits) {
  boolean hasLapsed() throws SQLException {
    return statement.isClosed() || (!kind.held() && session.commits() != commits);
  }
}
