package dev.tacitdb.protocol.plane;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.sql.SQLException;

/** Text as the engine holds it: UTF-8, padded with zeros to a public width. */
public final class PlaneText {
  public static final int MAX_BYTES = 64 << 10;

  private static final int FIRST_CLASS_BYTES = 32;

  private PlaneText() {}

  /** Refuses what UTF-8 cannot hold, and the zero that would pass for padding. */
  public static byte[] toUtf8(String text) throws SQLException {
    byte[] bytes = text.getBytes(UTF_8);
    // An unpaired surrogate is encoded as a question mark, so it does not come back.
    if (text.indexOf(0) >= 0 || !new String(bytes, UTF_8).equals(text)) {
      throw SqlState.CHARACTER_NOT_IN_REPERTOIRE.exception(
          "Text cannot hold a NUL or an unpaired surrogate. Remove it");
    }
    if (bytes.length > MAX_BYTES) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.exception(
          "A text of %d bytes is over the limit of %d".formatted(bytes.length, MAX_BYTES));
    }
    return bytes;
  }

  /** A BYTEA travels as its hex digits, which keep its order and hold no zero. */
  static byte[] encode(Object value) throws SQLException {
    return toUtf8(value instanceof Bytes bytes ? bytes.hex() : (String) value);
  }

  public static String fromPadded(byte[] padded) {
    int length = 0;
    while (length < padded.length && padded[length] != 0) {
      length++;
    }
    return new String(padded, 0, length, UTF_8);
  }

  /** What a length is padded to: a power of two, and no less than the first class. */
  public static int classBytes(int bytes, int firstClassBytes) {
    return Integer.highestOneBit(Math.max(bytes, firstClassBytes) * 2 - 1);
  }

  /** The words of the length class of a column whose longest value has so many bytes. */
  static int classWords(SqlType type, int longestBytes) throws SQLException {
    int first = type.kind() == SqlType.Kind.BYTEA ? 2 * FIRST_CLASS_BYTES : FIRST_CLASS_BYTES;
    int words = classBytes(longestBytes, first) / Integer.BYTES;
    if (type.precision() == 0) {
      return words;
    }
    if (longestBytes > (long) type.precision() * Integer.BYTES) {
      throw SqlState.STRING_DATA_RIGHT_TRUNCATION.exception("Text is too long for " + type);
    }
    return Math.min(words, type.precision());
  }
}
