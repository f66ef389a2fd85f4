package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import org.jspecify.annotations.Nullable;

/** A LIMIT or an OFFSET, which is public but no part of the plan. */
record Count(int slot, boolean isOffset) {
  /** NULL means that there is none. */
  long convert(@Nullable Object value) {
    if (value == null) {
      return isOffset ? 0 : Long.MAX_VALUE;
    }
    long count = (Long) Conversion.to(SqlType.BIGINT, value);
    if (count < 0) {
      throw isOffset
          ? new Refusal(SqlState.INVALID_ROW_COUNT_IN_OFFSET, "OFFSET cannot be negative")
          : new Refusal(SqlState.INVALID_ROW_COUNT_IN_LIMIT, "LIMIT cannot be negative");
    }
    return count;
  }
}
