package dev.tacitdb.jdbc.value;

import dev.tacitdb.protocol.SqlState;
import java.sql.SQLException;

/** The refusal of a part of JDBC that Tacit does not offer. */
public final class Unsupported {
  private Unsupported() {}

  public static SQLException feature(String name) {
    return SqlState.FEATURE_NOT_SUPPORTED.exception("Tacit does not support " + name);
  }

  public static void unless(boolean supported, String name) throws SQLException {
    if (!supported) {
      throw feature(name);
    }
  }
}
