package dev.tacitdb.protocol.message;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plane.PlaneText;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** The names of tables and columns, which travel padded so that their lengths stay secret. */
public final class Names {
  private static final int PADDED_BYTES = Catalog.MAX_NAME_BYTES + 1;

  private Names() {}

  public static ByteBuffer encode(List<String> names) throws SQLException {
    ByteBuffer body = ByteBuffer.allocate(names.size() * PADDED_BYTES);
    for (String name : names) {
      byte[] bytes = PlaneText.toUtf8(name);
      if (bytes.length > Catalog.MAX_NAME_BYTES) {
        throw SqlState.NAME_TOO_LONG.exception(
            "The name \"%s\" is over %d bytes long".formatted(name, Catalog.MAX_NAME_BYTES));
      }
      body.put(Arrays.copyOf(bytes, PADDED_BYTES));
    }
    return body.flip();
  }

  static String next(ByteBuffer body) {
    var padded = new byte[PADDED_BYTES];
    body.get(padded);
    return PlaneText.fromPadded(padded);
  }
}
