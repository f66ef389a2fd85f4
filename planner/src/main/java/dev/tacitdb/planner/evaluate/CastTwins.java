package dev.tacitdb.planner.evaluate;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.BinaryText;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.Interval;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.Ticks;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.plan.Operator;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Conversions between types, and the functions of UUID and BYTEA. */
final class CastTwins {
  private CastTwins() {}

  static @Nullable Twin of(Operator operator) {
    return switch (operator) {
      case CAST, ZONED_CAST, TEXT_CAST -> CastTwins::cast;
      case ASSIGN -> o -> Conversion.to(o.resultType(), o.value(0));
      case HEX_DIGITS -> o -> ((Bytes) o.value(0)).hex();
      case HEX_BYTES -> o -> new Bytes(o.text(0));
      case ENCODE ->
          o ->
              o.size() == 1
                  ? BinaryText.fromUtf8((Bytes) o.value(0))
                  : BinaryText.encode((Bytes) o.value(0), o.text(1));
      case DECODE ->
          o ->
              o.size() == 1
                  ? BinaryText.toUtf8(o.text(0))
                  : BinaryText.decode(o.text(0), o.text(1));
      case RANDOM_UUID -> o -> UUID.randomUUID();
      default -> null;
    };
  }

  /** The binder also uses casts to get at ticks and lengths. */
  private static Object cast(Operands operands) {
    Object value = operands.value(0);
    SqlType type = operands.resultType();
    if (operands.size() > 1) {
      return Conversion.cast(type, value, (ZonedDateTime) operands.value(1));
    }
    if (Types.isTemporal(operands.type(0)) && type.kind().isExact()) {
      return value instanceof Interval span ? new BigDecimal(span.length()) : Ticks.of(value);
    }
    if (operands.type(0).kind().isInteger() && Types.isTemporal(type)) {
      long ticks = operands.integer(0);
      if (type.kind() == SqlType.Kind.TIME && (ticks < 0 || ticks > Ticks.DAY)) {
        throw Refusal.of(Fault.DATETIME_OUT_OF_RANGE);
      }
      return Ticks.to(type.kind(), ticks);
    }
    // Only in a literal does a bare number count the last of an interval's fields.
    boolean span = type.kind() == SqlType.Kind.INTERVAL;
    return Conversion.cast(type, span ? Conversion.to(SqlType.INTERVAL, value) : value);
  }
}
