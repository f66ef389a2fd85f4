package dev.tacitdb.planner.evaluate;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds each operator's twin in its family. */
public final class Twins {
  private static final List<Function<Operator, @Nullable Twin>> FAMILIES =
      List.of(
          LogicTwins::of,
          NumberTwins::of,
          RealTwins::of,
          TextTwins::of,
          NotationTwins::of,
          RegexTwin::of,
          DatetimeTwins::of,
          CastTwins::of);

  private Twins() {}

  public static Optional<Twin> find(Operator operator) {
    return FAMILIES.stream().map(f -> f.apply(operator)).filter(Objects::nonNull).findFirst();
  }

  public static Twin of(Operator operator) {
    String name = operator.name().toLowerCase(Locale.ROOT);
    return find(operator)
        .orElseThrow(() -> Refusal.unsupported(name + " in the driver's part of a statement"));
  }
}
