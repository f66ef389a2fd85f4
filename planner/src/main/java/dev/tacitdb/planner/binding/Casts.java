package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Typing.call;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.SqlType.Kind;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;

/** Which operator does a cast. */
final class Casts {
  private Casts() {}

  static boolean needsZone(SqlType from, SqlType to) {
    return Types.isZoned(from) != Types.isZoned(to);
  }

  /** The engine neither reads nor writes floats as text, and reads no text of many forms. */
  static boolean needsDriver(SqlType from, SqlType to) {
    if (!from.kind().isText()) {
      return from.kind().isFloat() && to.kind().isText();
    }
    return to.kind().isFloat()
        || switch (to.kind()) {
          case TIMESTAMPTZ, INTERVAL, BYTEA, CLOCK -> true;
          default -> false;
        };
  }

  static Expr inZone(Expr value, SqlType type, Expr clock) {
    return call(
        needsDriver(value.type(), type) ? Operator.TEXT_CAST : Operator.ZONED_CAST,
        type,
        value,
        clock);
  }

  /** Days or microseconds since 1970 or midnight, or an interval's length. SQL has no such cast. */
  static Expr ticks(Expr time) {
    boolean interval = time.type().kind() == Kind.INTERVAL;
    return call(Operator.CAST, interval ? SqlType.decimal(28, 0) : SqlType.BIGINT, time);
  }

  static Expr ofTicks(Expr ticks, SqlType type) {
    return call(Operator.CAST, type, ticks);
  }
}
