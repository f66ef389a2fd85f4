package dev.tacitdb.protocol.message;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A table's slots as a statement left them. It is two words. */
public record TableSize(int table, long slots) {
  static final int BYTES = 8;

  /** Those of a {@link Reply.Done}'s body, whose length {@link Outcome#beforeSizes} checks. */
  public static List<TableSize> afterOutcome(ByteBuffer body) {
    var sizes = new ArrayList<TableSize>();
    for (int at = Outcome.BYTES; at + BYTES <= body.limit(); at += BYTES) {
      sizes.add(
          new TableSize(body.getInt(at), Integer.toUnsignedLong(body.getInt(at + Integer.BYTES))));
    }
    return sizes;
  }
}
