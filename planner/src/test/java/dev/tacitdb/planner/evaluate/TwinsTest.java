package dev.tacitdb.planner.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.split.Needs;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.plan.Operator;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class TwinsTest {
  @Test
  void everyOperatorButThoseOfSequencesHasOne() {
    assertThat(Arrays.stream(Operator.values()))
        .filteredOn(operator -> !Needs.engine(operator) && Twins.find(operator).isEmpty())
        .isEmpty();
  }

  @Test
  void anOperatorWithoutOneIsRefusedByName() {
    assertThatThrownBy(() -> Twins.of(Operator.NEXTVAL))
        .hasMessageContaining("nextval")
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal -> assertThat(refusal.state()).isEqualTo(SqlState.FEATURE_NOT_SUPPORTED));
  }
}
