package dev.tacitdb.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * SQLite's sql-logic-test corpus, beside PostgreSQL. The property {@code logic.every} gives the
 * share of each file's queries that is run, and {@code logic.files} a pattern for the files.
 */
class LogicCorpusTest extends BesidePostgresqlTest {
  private static final int EVERY = Integer.getInteger("logic.every", 40);
  private static final String FILES = System.getProperty("logic.files", "select.");

  /** The five files at the top, and the first that is not empty of each generated kind. */
  static Stream<String> files() {
    return Stream.of(
            Stream.of(1, 2, 3, 4, 5).map(number -> "select" + number),
            Stream.of("aggregates", "expr", "groupby", "select")
                .map(kind -> "random/" + kind + "/slt_good_0"),
            Stream.of("between", "commute", "delete", "in", "orderby", "orderby_nosort", "random")
                .map(kind -> "index/" + kind + "/10/slt_good_0"),
            Stream.of("index/view/10/slt_good_1"))
        .flatMap(names -> names)
        .filter(name -> name.matches(FILES));
  }

  @ParameterizedTest
  @MethodSource("files")
  void tacitPassesWhereverPostgresqlDoes(String name) throws IOException, SQLException {
    var file = new LogicFile("test/" + name + ".test", EVERY);
    Map<Integer, String> theirs = file.failuresOn(postgres.createDatabase());
    Map<Integer, String> ours = file.failuresOn("jdbc:tacit:mem:" + UUID.randomUUID());
    System.out.printf(
        "%s: of %d records, Tacit fails %d and PostgreSQL %d%n",
        name, file.records(), ours.size(), theirs.size());

    assertThat(theirs).hasSizeLessThan(file.records() / 2);
    ours.keySet().removeAll(theirs.keySet());
    assertThat(ours.values().stream().limit(20)).as("%d failures", ours.size()).isEmpty();
  }
}
