package dev.tacitdb.jdbc.result;

import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.SqlType;

/** What {@code setMaxFieldSize} leaves of a value. As in pgjdbc, it counts text in characters. */
final class FieldSize {
  private FieldSize() {}

  static Object cut(Object value, int size) {
    if (value instanceof String text && text.codePointCount(0, text.length()) > size) {
      return text.substring(0, text.offsetByCodePoints(0, size));
    }
    return value instanceof Bytes bytes && bytes.length() > size
        ? new Bytes(bytes.hex().substring(0, 2 * size))
        : value;
  }

  /** So that padding does not put back what was cut. */
  static SqlType cut(SqlType type, int size) {
    return type.kind() == SqlType.Kind.CHAR && type.precision() > size
        ? new SqlType(SqlType.Kind.CHAR, size, 0)
        : type;
  }
}
