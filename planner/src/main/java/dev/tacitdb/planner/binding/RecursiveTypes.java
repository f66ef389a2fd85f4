package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.util.ArrayList;
import java.util.List;

/** The types of a recursive query's columns, which must be fixed before its first round. */
final class RecursiveTypes {
  private RecursiveTypes() {}

  /** With room for the values of later rounds. */
  static SqlType roomy(SqlType seed) {
    if (seed.kind() == SqlType.Kind.DECIMAL) {
      return SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, seed.scale());
    }
    return seed;
  }

  /**
   * A decimal that gains places in a round would in every round, so it gets those of a quotient.
   */
  static List<SqlType> widened(List<SqlType> types, Relation next, Typing typing) {
    List<SqlType> wider = new ArrayList<>();
    for (SqlType seed : types) {
      SqlType made = typing.meet(next.columns().get(wider.size()), seed).type();
      SqlType common = Typing.common(seed, made, "UNION");
      if (common.kind() != seed.kind() && !common.kind().isText()) {
        throw new Refusal(
            SqlState.DATATYPE_MISMATCH,
            "Column %d of a recursive query starts as %s, but becomes %s. Cast its first value"
                .formatted(wider.size() + 1, seed, common));
      }
      boolean gainsPlaces = common.kind() == SqlType.Kind.DECIMAL && common.scale() > seed.scale();
      wider.add(
          gainsPlaces
              ? SqlType.decimal(
                  SqlType.MAX_DECIMAL_DIGITS, Math.max(seed.scale(), Numbers.QUOTIENT_SCALE))
              : common);
    }
    return wider;
  }
}
