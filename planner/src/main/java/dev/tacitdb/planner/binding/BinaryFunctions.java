package dev.tacitdb.planner.binding;

import static dev.tacitdb.planner.binding.Numbers.integer;
import static dev.tacitdb.planner.binding.Typing.call;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a function of BYTEA. Most are functions of text, on its two digits for each byte. */
record BinaryFunctions(Arguments in) {
  /** Null for any other function. */
  static @Nullable Expr bind(Arguments in) {
    return new BinaryFunctions(in).byName();
  }

  private @Nullable Expr byName() {
    return switch (in.signature()) {
      case "encode hex/1" -> digits(0);
      case "encode/2" -> call(Operator.ENCODE, SqlType.TEXT, in.bytes(0), text(1));
      case "decode/2" -> call(Operator.DECODE, SqlType.BYTEA, text(0), text(1));
      case "convert_from/1" -> call(Operator.ENCODE, SqlType.TEXT, in.bytes(0));
      case "convert_to/1" -> call(Operator.DECODE, SqlType.BYTEA, text(0));
      case "length/1", "octet_length/1" ->
          takesBytes() ? Numbers.apply(Operator.DIVIDE, Texts.length(digits(0)), integer(2)) : null;
      case "bit_length/1" ->
          takesBytes()
              ? Numbers.apply(Operator.MULTIPLY, Texts.length(digits(0)), integer(4))
              : null;
      case "||/2" -> takesBytes() ? concatenation() : null;
      case "substring/2", "substring/3", "substr/2", "substr/3" ->
          takesBytes() ? substring() : null;
      case "position/2", "overlay/3", "overlay/4", "btrim/2", "ltrim/2", "rtrim/2", "like/2" -> {
        if (takesBytes()) {
          throw Refusal.unsupported(in.function() + " on BYTEA");
        }
        yield null;
      }
      default -> null;
    };
  }

  private boolean takesBytes() {
    return in.operands().stream().anyMatch(operand -> in.typing().has(operand, SqlType.Kind.BYTEA));
  }

  /** Null if the other side is text, which makes it a concatenation of texts. */
  private @Nullable Expr concatenation() {
    boolean withText =
        in.operands().stream()
            .anyMatch(o -> o instanceof Operand.Typed typed && typed.expr().type().kind().isText());
    return withText ? null : ofDigits(call(Operator.CONCAT, SqlType.TEXT, digits(0), digits(1)));
  }

  private Expr substring() {
    List<Expr> arguments = new ArrayList<>(List.of(digits(0)));
    arguments.add(call(Operator.SUBTRACT, SqlType.BIGINT, twice(1), integer(1)));
    if (in.size() == 3) {
      arguments.add(twice(2));
    }
    return ofDigits(new Expr.Call(Operator.SUBSTRING, arguments, SqlType.TEXT));
  }

  private Expr twice(int position) {
    Expr count = in.as(position, SqlType.INTEGER);
    return call(Operator.MULTIPLY, SqlType.BIGINT, count, integer(2));
  }

  private Expr digits(int position) {
    return call(Operator.HEX_DIGITS, SqlType.TEXT, in.bytes(position));
  }

  private static Expr ofDigits(Expr digits) {
    return call(Operator.HEX_BYTES, SqlType.BYTEA, digits);
  }

  private Expr text(int position) {
    return in.as(position, SqlType.TEXT);
  }
}
