package dev.tacitdb.protocol.plane;

/**
 * Planes as a message's body holds them: one after another, each with a little-endian word for
 * every row. A view of a buffer would do, but gives the JIT more to compile.
 */
final class PlaneWords {
  private final byte[] bytes;
  private final int start;
  private final int rows;

  PlaneWords(byte[] bytes, int start, int rows) {
    this.bytes = bytes;
    this.start = start;
    this.rows = rows;
  }

  int get(int plane, int row) {
    int at = placeOf(plane, row);
    return (bytes[at] & 0xff)
        | (bytes[at + 1] & 0xff) << 8
        | (bytes[at + 2] & 0xff) << 16
        | bytes[at + 3] << 24;
  }

  void put(int plane, int row, int word) {
    int at = placeOf(plane, row);
    bytes[at] = (byte) word;
    bytes[at + 1] = (byte) (word >> 8);
    bytes[at + 2] = (byte) (word >> 16);
    bytes[at + 3] = (byte) (word >> 24);
  }

  /** A row's words in so many planes, from the most significant byte on. */
  byte[] getBigEndian(int plane, int row, int words) {
    var value = new byte[words * Integer.BYTES];
    for (int i = 0; i < value.length; i++) {
      value[i] = bytes[placeOfByte(plane, row, i)];
    }
    return value;
  }

  void putBigEndian(int plane, int row, byte[] value) {
    for (int i = 0; i < value.length; i++) {
      bytes[placeOfByte(plane, row, i)] = value[i];
    }
  }

  private int placeOfByte(int plane, int row, int index) {
    return placeOf(plane + (index >> 2), row) + 3 - (index & 3);
  }

  private int placeOf(int plane, int row) {
    return start + (plane * rows + row) * Integer.BYTES;
  }
}
