package dev.tacitdb.protocol;

import dev.tacitdb.protocol.plane.PlaneText;
import java.util.HexFormat;

/**
 * A binary string.
 *
 * @param hex two lower-case digits for each byte
 */
public record Bytes(String hex) implements Comparable<Bytes> {
  public static final int MAX_LENGTH = PlaneText.MAX_BYTES / 2;

  public static Bytes of(byte[] bytes) {
    return new Bytes(HexFormat.of().formatHex(bytes));
  }

  public byte[] toArray() {
    return HexFormat.of().parseHex(hex);
  }

  public int length() {
    return hex.length() / 2;
  }

  @Override
  public int compareTo(Bytes other) {
    return hex.compareTo(other.hex);
  }
}
