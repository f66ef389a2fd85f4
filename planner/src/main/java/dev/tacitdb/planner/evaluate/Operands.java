package dev.tacitdb.planner.evaluate;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The arguments of a call on one row, of the classes that {@link SqlType.Kind} names. */
public final class Operands {
  private final Expr.Call call;
  private final IntFunction<@Nullable Object> values;
  private final Runnable cancelCheck;

  Operands(Expr.Call call, IntFunction<@Nullable Object> values, Runnable cancelCheck) {
    this.cancelCheck = cancelCheck;
    this.call = call;
    this.values = values;
  }

  /** For a twin to call now and then, if it can take long. */
  public void checkNotCanceled() {
    cancelCheck.run();
  }

  public int size() {
    return call.arguments().size();
  }

  public SqlType resultType() {
    return call.type();
  }

  public SqlType type(int index) {
    return call.arguments().get(index).type();
  }

  /** For a lazy twin, which pays for each request. */
  public @Nullable Object nullable(int index) {
    return values.apply(index);
  }

  public Object value(int index) {
    return Objects.requireNonNull(nullable(index));
  }

  public String text(int index) {
    return (String) value(index);
  }

  /** A CHAR with its padding, as a pattern sees it. */
  public String padded(int index) {
    String text = text(index);
    return type(index).kind() == SqlType.Kind.CHAR
        ? text + " ".repeat(type(index).precision() - text.codePointCount(0, text.length()))
        : text;
  }

  public long integer(int index) {
    return ((Number) value(index)).longValue();
  }

  public BigDecimal exact(int index) {
    return Ordering.exact(value(index));
  }

  public double floating(int index) {
    return ((Number) value(index)).doubleValue();
  }
}
