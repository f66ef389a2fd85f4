package dev.tacitdb.fuzz;

import java.util.Arrays;
import java.util.List;

/** An input read as a series of choices. Past its end every choice is the first. */
public final class Draws {
  private final byte[] input;
  private int next;

  public Draws(byte[] input) {
    this.input = input;
  }

  public boolean remain() {
    return next < input.length;
  }

  /** It takes one byte, or two for a bound of over 256. */
  public int below(int bound) {
    return (bound > 256 ? nextByte() << 8 | nextByte() : nextByte()) % bound;
  }

  public <T> T oneOf(List<T> options) {
    return options.get(below(options.size()));
  }

  public byte[] rest() {
    return Arrays.copyOfRange(input, next, input.length);
  }

  /** The input from which this byte is drawn, with the given rest. */
  public static byte[] of(int first, byte[] rest) {
    var input = new byte[1 + rest.length];
    input[0] = (byte) first;
    System.arraycopy(rest, 0, input, 1, rest.length);
    return input;
  }

  private int nextByte() {
    return remain() ? Byte.toUnsignedInt(input[next++]) : 0;
  }
}
