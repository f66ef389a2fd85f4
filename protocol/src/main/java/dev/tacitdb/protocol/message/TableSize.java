package dev.tacitdb.protocol.message;

import dev.tacitdb.protocol.SqlState;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A table's slots as a statement left them. It is two words. */
public record TableSize(int table, long slots) {
  private static final int BYTES = 8;

  /** Those of a {@link Reply.Done}'s body. */
  public static List<TableSize> afterOutcome(ByteBuffer body) throws SQLException {
    if (body.limit() < Outcome.BYTES || body.limit() % BYTES != 0) {
      throw SqlState.PROTOCOL_VIOLATION.exception("The engine's outcome is malformed");
    }
    var sizes = new ArrayList<TableSize>();
    for (int at = Outcome.BYTES; at < body.limit(); at += BYTES) {
      sizes.add(
          new TableSize(body.getInt(at), Integer.toUnsignedLong(body.getInt(at + Integer.BYTES))));
    }
    return sizes;
  }
}
