package dev.tacitdb.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.IntMath;
import dev.tacitdb.protocol.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The bytes to which a value is padded, which is all that the host may learn of its length. The
 * host counts a batch's rows, so where a batch ends must follow from nothing finer.
 */
public final class LengthClass {
  private static final int FIRST = 32;

  private LengthClass() {}

  public static int of(@Nullable Object value) {
    int bytes = 0;
    if (value instanceof String text) {
      bytes = text.getBytes(UTF_8).length;
    } else if (value instanceof Bytes binary) {
      bytes = binary.length();
    }
    return IntMath.ceilingPowerOfTwo(Math.max(bytes, FIRST));
  }
}
