package dev.tacitdb.planner.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.LogicalPlans;
import dev.tacitdb.planner.Sketch;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Join orders that follow from slots and from protection alone, however a query is written. */
class JoinOrderTest {
  private static final List<String> FROMS =
      List.of(
          "patient p, disease d, gene g",
          "gene g, patient p, disease d",
          "disease d, gene g, patient p");
  private static final String WHERE = " WHERE p.disease = d.id AND d.gene = g.id AND g.family = 1";

  /** Joined with the patients first, the diseases would pass through two joins of that size. */
  @Test
  void paddedJoinsLeaveTheLargestTableToTheLast() throws SQLException {
    Catalog catalog = catalog("oblivious", 1_000_000, 10_000);
    for (String from : FROMS) {
      Plan plan =
          plan(catalog, new Mode(true, 400, Mode.DEFAULT), "SELECT count(*) FROM " + from + WHERE);
      assertThat(new Sketch(plan, catalog)).hasToString("(patient (disease gene?)) FUSED");
    }
  }

  @Test
  void theSameJoinsBeginWithThePatientsIfThoseAreFewest() throws SQLException {
    Catalog catalog = catalog("oblivious", 20_000, 1_000_000);
    Plan plan =
        plan(
            catalog,
            new Mode(true, 400, Mode.DEFAULT),
            "SELECT count(*) FROM " + FROMS.get(0) + WHERE);
    assertThat(new Sketch(plan, catalog)).hasToString("((patient disease) gene?) FUSED");
  }

  /** It has eight times its inputs' slots, live or not, so a lookup is cheaper before it. */
  @Test
  void aPaddedManyToManyJoinComesAfterTheLookups() throws SQLException {
    Catalog catalog = catalog("oblivious", 100_000, 100_000);
    Plan plan =
        plan(
            catalog,
            new Mode(true, 400, Mode.DEFAULT),
            "SELECT count(*) FROM patient p, patient q, disease d WHERE p.age = q.age AND p.disease = d.id AND d.gene = 1");
    assertThat(Plans.steps(plan, Step.Join.class))
        .map(Step.Join::keepsLeftSlots)
        .containsExactly(true, false);
  }

  /** With these sizes, oblivious tables would be joined with the patients first. */
  @Test
  void encryptedTablesMeetPlainlyBeforeAnObliviousOneJoins() throws SQLException {
    Catalog catalog = catalog("encrypted", 20_000, 1_000_000);
    for (String from : FROMS) {
      Plan plan = plan(catalog, Mode.OBLIVIOUS, "SELECT count(*) FROM " + from + WHERE);
      assertThat(Plans.steps(plan, Step.Join.class))
          .map(join -> plan.plain().contains(plan.steps().indexOf(join)))
          .containsExactly(true, false);
    }
  }

  /** To hash them would cost more than the oblivious merge. */
  @Test
  void manyGenesInKeyOrderAreSearchedPlainly() throws SQLException {
    List<Catalog.Table> tables = catalog("encrypted", 20_000, 70_000).tables();
    var catalog =
        new Catalog(1, List.of(tables.get(0), tables.get(1), tables.get(2).withSlots(700_000)));
    String sql =
        "SELECT sum(g.family) FROM patient p, disease d, gene g"
            + " WHERE p.disease = d.id AND d.gene = g.id";
    assertThat(new Sketch(plan(catalog, Mode.OBLIVIOUS, sql), catalog))
        .hasToString("(patient (disease gene)!) FUSED");
  }

  @Test
  void nothingIsPlainInPaddedModeOrOnTheWayToAnObliviousTable() throws SQLException {
    Catalog catalog = catalog("encrypted", 1000, 1000);
    String rows = "SELECT id, gene, 1 FROM disease WHERE gene > 1";
    assertThat(plan(catalog, Mode.OBLIVIOUS, rows).plain()).isNotEmpty();
    assertThat(plan(catalog, new Mode(true, 400, Mode.DEFAULT), rows).plain()).isEmpty();
    assertThat(plan(catalog, Mode.OBLIVIOUS, "INSERT INTO patient " + rows).plain()).isEmpty();
  }

  private static Plan plan(Catalog catalog, Mode mode, String sql) throws SQLException {
    return new Optimizer(new PlanSearch(), mode)
        .optimize(LogicalPlans.plan(catalog, sql), catalog)
        .plan();
  }

  private static Catalog catalog(String protection, long patients, long diseases) {
    String with = " WITH (storage = 'linear', protection = '" + protection + "')";
    List<Catalog.Table> tables =
        LogicalPlans.catalog(
                5000,
                "CREATE TABLE patient (id INT PRIMARY KEY, disease INT, age INT)",
                "CREATE TABLE disease (id INT PRIMARY KEY, gene INT)" + with,
                "CREATE TABLE gene (id INT PRIMARY KEY, family INT)" + with)
            .tables();
    return new Catalog(
        1,
        List.of(
            tables.get(0).withSlots(patients), tables.get(1).withSlots(diseases), tables.get(2)));
  }
}
