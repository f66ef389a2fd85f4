package dev.tacitdb.benchmarks.mixed;

import dev.tacitdb.benchmarks.Answer;
import dev.tacitdb.benchmarks.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Patients, who each have a disease, and reference tables of diseases, of their medications and of
 * the genes that cause them. The queries follow the two of Opaque's evaluation.
 */
final class Clinic {
  private static final int MEDICATIONS_PER_DISEASE = 2;
  private static final int GENES_PER_DISEASE = 10;
  private static final int AGES = 100;

  private final int diseases;
  private final int[] geneOfDisease;
  private final int[] costOfMedication;

  /**
   * One row that sums up a join, so that no time goes into sending it.
   *
   * @param sql with a place for a hint
   * @param patientFirst the join order that starts from the patients
   */
  record Query(String name, String sql, String patientFirst, Answer answer) {}

  Clinic(int diseases) {
    this.diseases = diseases;
    geneOfDisease = new Random(1).ints(diseases, 0, GENES_PER_DISEASE * diseases).toArray();
    costOfMedication =
        new Random(2).ints((long) MEDICATIONS_PER_DISEASE * diseases, 1, 10_000).toArray();
  }

  void loadReferenceTables(Connection connection, String protection) throws SQLException {
    String with = " WITH (protection = '" + protection + "')";
    Sql.run(
        connection,
        "CREATE TABLE gene (id INT PRIMARY KEY, name VARCHAR(16) NOT NULL)" + with,
        "CREATE TABLE disease (id INT PRIMARY KEY, gene INT NOT NULL, name VARCHAR(16) NOT NULL)"
            + with,
        "CREATE TABLE medication (id INT PRIMARY KEY, disease INT NOT NULL, cost INT NOT NULL)"
            + with);
    Sql.load(connection, "gene", 2, rows(GENES_PER_DISEASE * diseases, i -> List.of(i, name(i))));
    Sql.load(connection, "disease", 3, rows(diseases, i -> List.of(i, geneOfDisease[i], name(i))));
    Sql.load(
        connection,
        "medication",
        3,
        rows(costOfMedication.length, i -> List.of(i, i % diseases, costOfMedication[i])));
  }

  void loadPatients(Connection connection, int patients) throws SQLException {
    int[] diagnoses = diagnoses(patients).toArray();
    Sql.run(
        connection,
        "DROP TABLE IF EXISTS patient",
        "CREATE TABLE patient (id INT PRIMARY KEY, disease INT NOT NULL, age INT NOT NULL)");
    Sql.load(connection, "patient", 3, rows(patients, i -> List.of(i, diagnoses[i], i % AGES)));
  }

  /** Their answers are worked out here, without SQL. */
  List<Query> queries(int patients) {
    long ages = IntStream.range(0, patients).mapToLong(i -> i % AGES).sum();
    String lastDisease = name(over(patients, disease -> disease).getMax());
    String lastGene = name(over(patients, disease -> geneOfDisease[disease]).getMax());
    long cost = over(patients, this::leastCost).getSum();
    return List.of(
        new Query(
            "medication",
            """
            SELECT %s sum(p.age), max(d.name), sum(m.cost)
            FROM patient p JOIN disease d ON d.id = p.disease
            JOIN (SELECT disease, min(cost) AS cost FROM medication GROUP BY disease) m
              ON m.disease = d.id""",
            "p d medication",
            Answer.of(Stream.of(List.of(ages, lastDisease, cost)))),
        new Query(
            "gene",
            """
            SELECT %s sum(p.age), max(d.name), max(g.name)
            FROM patient p JOIN disease d ON d.id = p.disease JOIN gene g ON g.id = d.gene""",
            "p d g",
            Answer.of(Stream.of(List.of(ages, lastDisease, lastGene)))));
  }

  private IntStream diagnoses(int patients) {
    return new Random(3).ints(patients, 0, diseases);
  }

  private IntSummaryStatistics over(int patients, IntUnaryOperator ofDisease) {
    return diagnoses(patients).map(ofDisease).summaryStatistics();
  }

  private int leastCost(int disease) {
    return IntStream.range(0, MEDICATIONS_PER_DISEASE)
        .map(i -> costOfMedication[disease + i * diseases])
        .min()
        .orElseThrow();
  }

  /** Names are in the order of their ids. */
  private static String name(int id) {
    return String.format(Locale.ROOT, "name %010d", id);
  }

  private static Stream<List<?>> rows(int count, IntFunction<List<?>> row) {
    return IntStream.range(0, count).mapToObj(row);
  }
}
