package dev.tacitdb.planner.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.planner.Distribute;
import dev.tacitdb.planner.LogicalPlans;
import dev.tacitdb.planner.Tpch;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ClusterChoiceTest {
  private static final long PARTITION_BYTES = 64 << 20;
  private static final Choice.Cluster LARGE = new Choice.Cluster(200, PARTITION_BYTES, 4);
  private static final String SORTS = "SELECT count(DISTINCT l_partkey) FROM lineitem";

  @Test
  void aLargeSortGoesToALargeCluster() throws SQLException {
    assertThat(plan(SORTS, 50, Distribute.AUTO, LARGE).distribution())
        .isEqualTo(new Plan.Distribution(200, PARTITION_BYTES, false));
    assertThat(plan(SORTS, 50, Distribute.NEVER, LARGE).distribution()).isNull();
  }

  @Test
  void itStaysIfItIsSmallOrTheClusterIs() throws SQLException {
    assertThat(plan(SORTS, 0.01, Distribute.AUTO, LARGE).distribution()).isNull();
    for (int cores : new int[] {0, 4}) {
      var small = new Choice.Cluster(cores, PARTITION_BYTES, 4);
      assertThat(plan(SORTS, 50, Distribute.AUTO, small).distribution()).isNull();
    }
  }

  @Test
  void onePassCostsLessThanSendingItsRows() throws SQLException {
    String sum = "SELECT sum(l_quantity) FROM lineitem";
    assertThat(plan(sum, 50, Distribute.AUTO, LARGE).distribution()).isNull();
    assertThat(plan(sum, 50, Distribute.ALWAYS, LARGE).distribution()).isNotNull();
  }

  @Test
  void writesAndKeyedReadsStayWhateverIsAsked() throws SQLException {
    for (String sql :
        new String[] {
          "DELETE FROM orders WHERE o_totalprice > 1", "SELECT * FROM orders WHERE o_orderkey = 1"
        }) {
      assertThat(plan(sql, 50, Distribute.ALWAYS, LARGE).distribution()).as(sql).isNull();
    }
  }

  @Test
  void aWindowOfVeryManyCallsStaysToo() throws SQLException {
    String call = "max(o_totalprice + 1) OVER (ORDER BY o_orderdate), ";
    String few = "SELECT " + call.repeat(5) + "1 FROM orders";
    String many = "SELECT " + call.repeat(60) + "1 FROM orders";
    assertThat(plan(few, 1, Distribute.ALWAYS, LARGE).distribution()).isNotNull();
    assertThat(plan(many, 1, Distribute.ALWAYS, LARGE).distribution()).isNull();
  }

  @Test
  void theClusterChangesNoStep() throws SQLException {
    assertThat(plan(Tpch.sql(3), 50, Distribute.ALWAYS, LARGE).steps())
        .isEqualTo(plan(Tpch.sql(3), 50, Distribute.NEVER, LARGE).steps());
  }

  @Test
  void anImpossibleOfferIsRefused() {
    assertThatThrownBy(() -> plan(SORTS, 1, Distribute.AUTO, new Choice.Cluster(2, 0, 1)))
        .hasFieldOrPropertyWithValue("SQLState", "08P01");
  }

  private static Plan plan(String sql, double scale, Distribute wish, Choice.Cluster offer)
      throws SQLException {
    Catalog catalog =
        Tpch.catalog()
            .withTables(
                Tpch.catalog().tables().stream()
                    .map(table -> table.withSlots((long) (scale * (double) table.slots())))
                    .toList());
    return new Optimizer(new PlanSearch(Optional.of(offer)), Mode.OBLIVIOUS, wish)
        .optimize(LogicalPlans.plan(catalog, sql), catalog)
        .plan();
  }
}
