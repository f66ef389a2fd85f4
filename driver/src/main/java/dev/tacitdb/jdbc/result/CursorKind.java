package dev.tacitdb.jdbc.result;

import static java.sql.ResultSet.CLOSE_CURSORS_AT_COMMIT;
import static java.sql.ResultSet.CONCUR_READ_ONLY;
import static java.sql.ResultSet.CONCUR_UPDATABLE;
import static java.sql.ResultSet.FETCH_FORWARD;
import static java.sql.ResultSet.FETCH_REVERSE;
import static java.sql.ResultSet.FETCH_UNKNOWN;
import static java.sql.ResultSet.HOLD_CURSORS_OVER_COMMIT;
import static java.sql.ResultSet.TYPE_FORWARD_ONLY;
import static java.sql.ResultSet.TYPE_SCROLL_INSENSITIVE;
import static java.sql.ResultSet.TYPE_SCROLL_SENSITIVE;

import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.jdbc.value.Unsupported;
import java.sql.SQLException;

/** Whether a result set scrolls, and whether it outlasts a commit. */
public record CursorKind(boolean scrolls, boolean held) {
  /** Of the results that the driver makes itself. */
  public static final CursorKind LISTING = new CursorKind(true, true);

  public static CursorKind of(int type, int concurrency, int holdability) throws SQLException {
    Bounds.oneOf(
        "result set type", type, TYPE_FORWARD_ONLY, TYPE_SCROLL_INSENSITIVE, TYPE_SCROLL_SENSITIVE);
    Bounds.oneOf("concurrency", concurrency, CONCUR_READ_ONLY, CONCUR_UPDATABLE);
    Unsupported.unless(concurrency == CONCUR_READ_ONLY, "updatable result sets");
    return new CursorKind(
        type != TYPE_FORWARD_ONLY, checkHoldability(holdability) == HOLD_CURSORS_OVER_COMMIT);
  }

  public static int checkHoldability(int holdability) throws SQLException {
    return Bounds.oneOf(
        "holdability", holdability, HOLD_CURSORS_OVER_COMMIT, CLOSE_CURSORS_AT_COMMIT);
  }

  public static int checkDirection(int direction) throws SQLException {
    return Bounds.oneOf("fetch direction", direction, FETCH_FORWARD, FETCH_REVERSE, FETCH_UNKNOWN);
  }

  public int type() {
    return scrolls ? TYPE_SCROLL_INSENSITIVE : TYPE_FORWARD_ONLY;
  }

  public int holdability() {
    return held ? HOLD_CURSORS_OVER_COMMIT : CLOSE_CURSORS_AT_COMMIT;
  }
}
