package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.shape.Secret;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.ValueTypes;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One use of a secret in a plan. Its type is all that the plan takes from the secret's value, so
 * the plan serves any other value for which the same rule gives the same type.
 */
record Parameter(
    Operand.Slot slot, Rule rule, SqlType context, SqlType type, Environment environment) {
  enum Rule {
    /** The context's type, or a wider one if the value needs it. */
    MEET,
    /** As {@link #MEET}, but a string stays text, because it would mean something else. */
    MEET_UNLESS_STRING,
    /** The value's own type. Only a string or a NULL takes the context's. */
    OWN,
    /** The context's type, to which the value is rounded. */
    ASSIGN,
    /** The context's type, to which the value is cast. */
    CAST;

    SqlType type(@Nullable Object value, SqlType context) {
      return switch (this) {
        case MEET -> ValueTypes.inContext(value, context);
        case MEET_UNLESS_STRING ->
            value instanceof String ? SqlType.TEXT : MEET.type(value, context);
        case OWN -> ValueTypes.inContext(value, ValueTypes.isTyped(value) ? SqlType.TEXT : context);
        case ASSIGN, CAST -> context;
      };
    }
  }

  /** A NULL fits any plan, or else planning again would give it away. */
  boolean accepts(@Nullable Object value) {
    return value == null || rule.type(value, context).equals(type);
  }

  Rows.Column column(Shape shape, List<@Nullable Object> arguments) {
    Secret secret = shape.secrets().get(slot.index());
    Object given = secret.value(arguments);
    Object value =
        given instanceof Number && type.kind().isExact()
            ? Conversion.to(type, given)
            : convert(given, secret.clock(environment.now()));
    return new Rows.Column(type, slot.nullable(), Collections.singletonList(value));
  }

  private @Nullable Object convert(@Nullable Object secret, ZonedDateTime clock) {
    Object value = secret instanceof Environment ? clock : secret;
    if (value != null && rule == Rule.CAST) {
      return Conversion.cast(type, value, clock);
    }
    if (value instanceof String text && context.kind() == SqlType.Kind.CHAR) {
      return Conversion.to(type, Conversion.withoutPadding(text));
    }
    return value == null ? null : Conversion.to(type, value, clock);
  }
}
