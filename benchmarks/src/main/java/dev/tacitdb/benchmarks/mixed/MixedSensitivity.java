package dev.tacitdb.benchmarks.mixed;

import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Race;
import dev.tacitdb.benchmarks.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/**
 * Joins an oblivious table of patients with reference tables in three ways: with those oblivious
 * too; with those encrypted, and the patients joined first, so that every join is oblivious; and
 * with those encrypted, in the planner's order.
 */
public final class MixedSensitivity implements Suite {

  @Override
  public String summary() {
    return "Oblivious patients joined with encrypted tables. Takes -p rows, diseases and turns";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    List<Integer> sizes = Parameters.rows(options, "1000", "10000", "100000", "1000000");
    var clinic = new Clinic((int) Math.ceil(Parameters.positive(options, "diseases", "70000")));
    var race = new Race(options);
    var text = new StringBuilder();
    text.append(
        "%-11s %9s %14s %14s %9s %17s %19s%n"
            .formatted(
                "ms",
                "patients",
                "all oblivious",
                "patient first",
                "planned",
                "gain on the first",
                "gain on the second"));
    try (var oblivious = new LocalServer(folder.resolve("oblivious"), LocalServer.DEFAULT_BUDGET);
        var mixed = new LocalServer(folder.resolve("mixed"), LocalServer.DEFAULT_BUDGET);
        Connection toOblivious = oblivious.connect();
        Connection toMixed = mixed.connect()) {
      System.out.println("# Loading the reference tables");
      clinic.loadReferenceTables(toOblivious, "oblivious");
      clinic.loadReferenceTables(toMixed, "encrypted");
      for (int patients : sizes) {
        System.out.println("# " + patients + " patients");
        clinic.loadPatients(toOblivious, patients);
        clinic.loadPatients(toMixed, patients);
        for (Clinic.Query query : clinic.queries(patients)) {
          var millis = race.run(entrants(query, oblivious, mixed), query.answer());
          text.append(line(query, patients, List.copyOf(millis.values())));
        }
      }
    }
    return new Report(text.toString(), race.results());
  }

  private static List<Race.Entrant> entrants(
      Clinic.Query query, LocalServer oblivious, LocalServer mixed) {
    String unhinted = query.sql().formatted("");
    String hinted = query.sql().formatted("/*+ Leading(" + query.patientFirst() + ") */");
    return List.of(
        new Race.Entrant("all oblivious", oblivious.url(), unhinted),
        new Race.Entrant("patient first", mixed.url(), hinted),
        new Race.Entrant("planned", mixed.url(), unhinted));
  }

  private static String line(Clinic.Query query, int patients, List<Double> millis) {
    double planned = millis.get(2);
    return String.format(
        Locale.ROOT,
        "%-11s %9d %14.1f %14.1f %9.1f %17.2f %19.2f%n",
        query.name(),
        patients,
        millis.get(0),
        millis.get(1),
        planned,
        millis.get(0) / planned,
        millis.get(1) / planned);
  }
}
