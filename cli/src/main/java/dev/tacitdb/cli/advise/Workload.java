package dev.tacitdb.cli.advise;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.cli.console.Printable;
import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.cli.files.TextFile;
import dev.tacitdb.planner.WhatIf;
import dev.tacitdb.planner.syntax.Script;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The queries and writes of a file.
 *
 * @param present the database's schema, with the views that the file defines
 */
record Workload(WhatIf present, List<Entry> entries) {
  /**
   * The statements of one shape, for which the first stands.
   *
   * @param fixed the parameters that are the same literal in all of them
   */
  record Entry(String sql, WhatIf.Reading reading, int count, Set<Integer> fixed) {
    static Entry of(String sql, WhatIf.Reading reading) {
      List<Boolean> literals = reading.literals();
      return new Entry(
          sql,
          reading,
          1,
          IntStream.range(0, literals.size())
              .filter(literals::get)
              .boxed()
              .collect(Collectors.toSet()));
    }

    Entry and(Entry later) {
      Set<Integer> same = new HashSet<>(fixed);
      same.retainAll(later.fixed);
      same.removeIf(index -> !constant(index).equals(later.constant(index)));
      return new Entry(sql, reading, count + later.count, same);
    }

    Rows.Column constant(int parameter) {
      return reading.logical().parameters().columns().get(parameter);
    }

    /** Whether it reads or writes the table. */
    boolean touches(int table) {
      Plan plan = reading.logical().plan();
      return (plan.sink() instanceof Plan.Write write && write.table() == table)
          || plan.steps().stream()
              .anyMatch(s -> s instanceof Step.Scan scan && scan.table() == table);
    }
  }

  /** It names every statement that cannot be planned, and then fails. */
  static Workload read(Path file, WhatIf database, Progress progress)
      throws IOException, SQLException {
    Map<String, Entry> byShape = new LinkedHashMap<>();
    WhatIf present = database;
    int failures = 0;
    try (Reader text = TextFile.read(TextFile.bytes(file), UTF_8)) {
      var script = new Script(text);
      for (Script.Piece piece = script.next(); piece != null; piece = script.next()) {
        try {
          present = add(piece.text(), present, byShape);
        } catch (SQLException e) {
          failures++;
          progress.note(
              "%s: line %d: ERROR %s: %s"
                  .formatted(file, piece.line(), e.getSQLState(), e.getMessage()));
        }
      }
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not in UTF-8. Save it in that encoding", e);
    }
    if (failures > 0) {
      throw new IOException(
          Printable.count(failures, "statement") + " could not be planned, so there is no advice");
    }
    if (byShape.isEmpty()) {
      throw new IOException(file + " has no query or write");
    }
    return new Workload(present, List.copyOf(byShape.values()));
  }

  long statements() {
    return entries.stream().mapToLong(Entry::count).sum();
  }

  private static WhatIf add(String sql, WhatIf present, Map<String, Entry> byShape)
      throws SQLException {
    if (sql.startsWith("\\")) {
      return present;
    }
    if (present.definesView(sql)) {
      return present.after(sql);
    }
    WhatIf.Reading reading = present.read(sql).orElse(null);
    if (reading != null) {
      if (!byShape.containsKey(reading.shape())) {
        present.runs(sql);
      }
      byShape.merge(reading.shape(), Entry.of(sql, reading), Entry::and);
    }
    return present;
  }
}
