package dev.tacitdb.it;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Signature;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A call of each of the engine's functions that has a signature, so that a new one is tested. */
final class DeclaredCalls {
  private DeclaredCalls() {}

  /** Takes the SQL for an argument of a kind, in a position. */
  static Stream<String> with(BiFunction<SqlType.Kind, Integer, String> argument) {
    return Stream.of(Operator.values())
        .filter(operator -> operator.signature().isPresent() && !operator.isDriverOnly())
        .map(operator -> call(operator, argument));
  }

  /** The engine and the driver may differ in the last places of a float, so it is rounded. */
  private static String call(
      Operator operator, BiFunction<SqlType.Kind, Integer, String> argument) {
    Signature signature = operator.signature().orElseThrow();
    List<SqlType> types = signature.parameters();
    String end = signature.result().equals(SqlType.DOUBLE) ? ")::real" : ")";
    return IntStream.range(0, types.size())
        .mapToObj(i -> argument.apply(types.get(i).kind(), i))
        .collect(Collectors.joining(", ", operator.name().toLowerCase(Locale.ROOT) + "(", end));
  }
}
