package dev.tacitdb.protocol.message;

import dev.tacitdb.protocol.SqlState;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Optional;

/**
 * The secret end of a statement. It is four words, the last two being the rows written.
 *
 * @param faults a set of {@link Fault}s
 * @param detail for a fault in a column, key, check or foreign key, the table's id times 4,096 plus
 *     its position. Key 0 is the primary key, and a foreign key's table is the one that refers.
 *     Otherwise the id of the table or sequence at fault, or the position of a grant's unknown user
 */
public record Outcome(int faults, int detail, long rowsWritten) {
  static final int BYTES = 16;
  private static final int KNOWN_FAULTS = Fault.values().length;

  /** From a body that holds nothing else. */
  public static Outcome decode(ByteBuffer body) throws SQLException {
    return decode(body, body.limit() == BYTES);
  }

  /** From the body of a {@link Reply.Done}, in which sizes follow it. */
  public static Outcome beforeSizes(ByteBuffer body) throws SQLException {
    return decode(body, body.limit() >= BYTES && (body.limit() - BYTES) % TableSize.BYTES == 0);
  }

  private static Outcome decode(ByteBuffer body, boolean fits) throws SQLException {
    if (!fits || Integer.toUnsignedLong(body.getInt(0)) >>> KNOWN_FAULTS != 0) {
      throw SqlState.PROTOCOL_VIOLATION.exception("The engine's outcome is malformed");
    }
    return new Outcome(body.getInt(0), body.getInt(Integer.BYTES), body.getLong(Long.BYTES));
  }

  /**
   * The fault to report, if there is any. A passed bound comes first, since the statement has gone
   * on with too few rows, which may have caused the others.
   */
  @SuppressWarnings("EnumOrdinal") // The protocol defines the order.
  public Optional<Fault> fault() {
    int bounds = faults & (-1 << Fault.RESULT_BOUND.ordinal());
    return faults == 0
        ? Optional.empty()
        : Optional.of(Fault.values()[Integer.numberOfTrailingZeros(bounds != 0 ? bounds : faults)]);
  }
}
