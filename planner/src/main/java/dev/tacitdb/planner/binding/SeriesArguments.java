package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.value.Types;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Types the start, the stop and the stride of generate_series, and adds any zone that it needs. */
record SeriesArguments(Typing typing) {
  private static final String NAME = "generate_series";

  List<Expr> of(List<Operand> written) {
    List<Expr> typed = null;
    if (written.size() == 2 || written.size() == 3) {
      Operand anchor = typing.anchor(written.subList(0, 2));
      typed =
          written.size() == 2 || Types.isNumber(typing.own(anchor).type())
              ? numbers(written)
              : times(written);
    }
    if (typed == null) {
      throw Typing.undefined(NAME, written.stream().map(typing::own).toArray(Expr[]::new));
    }
    return typed;
  }

  private @Nullable List<Expr> numbers(List<Operand> written) {
    Operand stride = written.size() == 3 ? written.get(2) : new Operand.Typed(Numbers.integer(1));
    List<Operand> all = List.of(written.get(0), written.get(1), stride);
    boolean exact = typing.together(all).stream().allMatch(value -> value.type().kind().isExact());
    return exact ? typing.unify(all, NAME) : null;
  }

  /** As in PostgreSQL, dates become timestamps with a time zone. */
  private @Nullable List<Expr> times(List<Operand> written) {
    List<Expr> ends = typing.unify(written.subList(0, 2), NAME);
    Expr stride = typing.meet(written.get(2), SqlType.INTERVAL);
    SqlType.Kind kind = ends.get(0).type().kind();
    SqlType type = kind == SqlType.Kind.TIMESTAMP ? SqlType.TIMESTAMP : SqlType.TIMESTAMPTZ;
    if (!Intervals.is(stride) || (kind != SqlType.Kind.DATE && kind != type.kind())) {
      return null;
    }
    List<Expr> arguments = new ArrayList<>();
    ends.forEach(end -> arguments.add(typing.cast(new Operand.Typed(end), type)));
    arguments.add(stride);
    if (Types.isZoned(type)) {
      arguments.add(typing.zone());
    }
    return arguments;
  }
}
