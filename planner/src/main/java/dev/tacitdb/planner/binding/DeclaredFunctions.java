package dev.tacitdb.planner.binding;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Signature;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions whose {@link Signature} says all that binding needs to know. */
final class DeclaredFunctions {
  private static final Map<String, Operator> BY_NAME =
      Stream.of(Operator.values())
          .filter(operator -> operator.signature().isPresent())
          .collect(Collectors.toMap(each -> each.name().toLowerCase(Locale.ROOT), each -> each));

  private DeclaredFunctions() {}

  /** Null for any other function, or with another number of arguments. */
  static @Nullable Expr bind(Arguments in) {
    Operator operator = BY_NAME.get(in.function());
    if (operator == null) {
      return null;
    }
    Signature signature = operator.signature().orElseThrow();
    if (!signature.takes(in.size())) {
      return null;
    }
    List<Expr> arguments =
        IntStream.range(0, in.size())
            .mapToObj(i -> argument(in, i, signature.parameters().get(i)))
            .toList();
    return new Expr.Call(operator, arguments, signature.result());
  }

  private static Expr argument(Arguments in, int index, SqlType type) {
    return switch (type.kind()) {
      case TEXT -> in.text(index);
      case INTEGER -> in.integer(index);
      case DOUBLE -> Typing.convert(in.number(index), type);
      default -> in.as(index, type);
    };
  }
}
