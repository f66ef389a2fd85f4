package dev.tacitdb.protocol.plan;

import dev.tacitdb.protocol.SqlType;
import java.util.List;
import java.util.stream.Stream;

/**
 * How SQL calls an {@link Operator} that is a function of its name, with types that never vary.
 *
 * @param required how many of the first parameters a call must give
 */
public record Signature(List<SqlType> parameters, int required, SqlType result) {
  /** Of a function that gives this type, and so far takes nothing. */
  static Signature gives(SqlType result) {
    return new Signature(List.of(), 0, result);
  }

  Signature of(SqlType... types) {
    return new Signature(List.of(types), types.length, result);
  }

  Signature optionally(SqlType... types) {
    return new Signature(
        Stream.concat(parameters.stream(), Stream.of(types)).toList(), required, result);
  }

  public boolean takes(int arguments) {
    return arguments >= required && arguments <= parameters.size();
  }
}
