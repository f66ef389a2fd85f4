package dev.tacitdb.planner.split;

import dev.tacitdb.planner.evaluate.Evaluator;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A secret parameter that the driver computes from earlier ones, before each run. */
public record Derived(Expr source, Rule rule) {
  static final Rows.Column BLANK = new Rows.Column(SqlType.BOOLEAN, false, List.of(false));

  /** What is made of the source's value. */
  public enum Rule {
    VALUE,
    /** A LIKE pattern that matches all that the regular expression does. */
    PATTERN,
    /** The same for a match that ignores case, against text in lower case. */
    LOWER_PATTERN
  }

  Rows.Column column(Rows earlier, Runnable cancelCheck) {
    Object value = value(new Evaluator(earlier, cancelCheck).compile(source));
    return new Rows.Column(source.type(), true, Collections.singletonList(value));
  }

  private @Nullable Object value(Evaluator.Scalar scalar) {
    Object value = scalar.of(List.of());
    return rule != Rule.VALUE && value instanceof String regex
        ? RegexOutline.like(regex, rule == Rule.LOWER_PATTERN)
        : value;
  }
}
