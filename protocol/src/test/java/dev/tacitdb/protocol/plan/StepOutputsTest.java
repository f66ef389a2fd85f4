package dev.tacitdb.protocol.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.SqlType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each column's fact is its name, and a new column is called "new". */
class StepOutputsTest {
  private static final StepOutputs<String> NAMES =
      new StepOutputs<>(type -> "new", name -> SqlType.INTEGER);
  private static final List<List<String>> INPUTS = List.of(List.of("a", "b"), List.of("c", "d"));

  @ParameterizedTest
  @CsvSource({"INNER, a b d", "LEFT, a b new", "FULL, new new new", "MARK, a b new", "SEMI, a b"})
  void aJoinKeepsTheFactsOfTheSidesThatGainNoNulls(Step.JoinKind kind, String expected) {
    var residual = new Expr.Column(0, SqlType.BOOLEAN);
    var join =
        new Step.Join(0, 1, kind, List.of(), List.of(1), residual, false, Step.Lookup.CHEAPEST);
    assertThat(String.join(" ", NAMES.of(join, INPUTS::get))).isEqualTo(expected);
  }

  @Test
  void aUnionKeepsNone() {
    assertThat(NAMES.of(new Step.Union(List.of(0, 1)), INPUTS::get)).containsExactly("new", "new");
  }
}
