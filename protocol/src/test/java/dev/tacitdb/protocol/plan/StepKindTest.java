package dev.tacitdb.protocol.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import java.util.EnumSet;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StepKindTest {
  @Test
  void everyStepHasAKindOfItsName() {
    assertThat(
            EnumSet.complementOf(EnumSet.of(StepKind.SWEEP)).stream()
                .map(kind -> kind.name().replace("_", "")))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Step.class.getDeclaredClasses())
                .filter(type -> type.isRecord() && Step.class.isAssignableFrom(type))
                .map(type -> type.getSimpleName().toUpperCase(Locale.ROOT))
                .toList());
  }

  @Test
  void everyStepThatTheEngineRunsHasANameInJson() {
    Stream<Class<?>> named =
        Stream.of(Step.class.getAnnotation(JsonSubTypes.class).value())
            .map(JsonSubTypes.Type::value);
    Stream<Class<?>> inDriver = Stream.of(Step.Recursion.class, Step.WorkingTable.class);
    assertThat(Stream.concat(named, inDriver))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Step.class.getDeclaredClasses())
                .filter(type -> type.isRecord() && Step.class.isAssignableFrom(type))
                .toList());
  }
}
