package dev.tacitdb.protocol.message;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plane.PlaneText;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** The names in a schema, which travel padded so that their lengths stay secret. */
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

  /** Text that may be longer than a name, padded to a power of two. */
  static ByteBuffer encodeLabel(String label) throws SQLException {
    byte[] bytes = PlaneText.toUtf8(label);
    return ByteBuffer.wrap(Arrays.copyOf(bytes, PlaneText.classBytes(bytes.length, PADDED_BYTES)));
  }

  static String next(ByteBuffer body) {
    return nextLabel(body, PADDED_BYTES / Integer.BYTES);
  }

  static String nextLabel(ByteBuffer body, int words) {
    if (words < 0 || words > body.remaining() / Integer.BYTES) {
      throw new BufferUnderflowException();
    }
    var padded = new byte[words * Integer.BYTES];
    body.get(padded);
    return PlaneText.fromPadded(padded);
  }
}
