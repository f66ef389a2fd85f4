package dev.tacitdb.planner.value;

import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.Interval;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A NULL argument whose type the application has named. A plan is made for it as for a value of
 * that type, so that the plan neither shows the NULL nor mistakes it for text.
 */
public enum TypedNull {
  BOOLEAN(false),
  SMALLINT((short) 0),
  INTEGER(0),
  BIGINT(0L),
  DECIMAL(BigDecimal.ZERO),
  REAL(0f),
  DOUBLE(0d),
  DATE(LocalDate.EPOCH),
  TIMESTAMP(LocalDate.EPOCH.atStartOfDay()),
  TIME(LocalTime.MIDNIGHT),
  TIMESTAMPTZ(Instant.EPOCH),
  INTERVAL(Interval.ZERO),
  UUID(new java.util.UUID(0, 0)),
  BYTEA(new Bytes(""));

  @SuppressWarnings("ImmutableEnumChecker") // Each of those above is immutable.
  private final Object specimen;

  TypedNull(Object specimen) {
    this.specimen = specimen;
  }

  /** The NULL of a class of arguments. That of strings is plain, since they have no type either. */
  public static @Nullable TypedNull of(@Nullable Class<?> type) {
    return Arrays.stream(values())
        .filter(candidate -> candidate.specimen.getClass() == type)
        .findAny()
        .orElse(null);
  }

  /** The arguments, with a value of its type in place of each typed NULL. */
  public static List<@Nullable Object> asSpecimens(List<@Nullable Object> arguments) {
    List<@Nullable Object> result = new ArrayList<>(arguments);
    result.replaceAll(argument -> argument instanceof TypedNull typed ? typed.specimen : argument);
    return result;
  }
}
