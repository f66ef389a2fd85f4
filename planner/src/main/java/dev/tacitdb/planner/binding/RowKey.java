package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Numbers.integer;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/** A text that is never NULL, and is equal for two rows unless they are distinct. */
final class RowKey {
  private RowKey() {}

  /** Each field gives its length, a comma and its text. A NULL has no length. */
  static Expr of(Arguments fields) {
    List<Expr> parts = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Expr text = text(fields.any(i));
      parts.add(Typing.convert(Texts.length(text), SqlType.TEXT));
      parts.add(Texts.of(Operator.CHR, integer(',')));
      parts.add(text);
    }
    return Texts.joined(new Expr.Null(SqlType.TEXT), parts);
  }

  private static Expr text(Expr field) {
    Expr value = field;
    if (Types.isTemporal(field.type())) {
      value = Casts.ticks(field);
    } else if (field.type().kind().isFloat()) {
      // That takes the sign off a zero.
      value = Numbers.apply(Operator.ADD, field, integer(0));
    }
    return Typing.convert(value, SqlType.TEXT);
  }
}
