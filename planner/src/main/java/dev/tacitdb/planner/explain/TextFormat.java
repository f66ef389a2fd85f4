package dev.tacitdb.planner.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Draws a report as a tree, with the root first and each operator's inputs indented under it. */
final class TextFormat {
  private final Report report;
  private final List<String> lines = new ArrayList<>();
  private final BitSet drawn = new BitSet();

  private TextFormat(Report report) {
    this.report = report;
  }

  static List<String> lines(Report report) {
    var format = new TextFormat(report);
    Report.Operator root = report.operators().get(report.operators().size() - 1);
    format.draw(root, "", "");
    format.summarize();
    return format.lines;
  }

  private void draw(Report.Operator operator, String indent, String arrow) {
    lines.add(indent + arrow + (label(operator) + " " + operator.operation()).strip());
    String inner = indent + " ".repeat(arrow.length());
    describe(operator, inner + "  ");
    for (int input : operator.inputs()) {
      if (drawn.get(input)) {
        lines.add(inner + "-> " + label(report.operators().get(input)) + " As above; it runs once");
      } else {
        drawn.set(input);
        draw(report.operators().get(input), inner, "-> ");
      }
    }
  }

  private void describe(Report.Operator operator, String indent) {
    lines.add(indent + "Runs in " + operator.runsIn() + ": " + operator.algorithm());
    operator.stages().forEach(stage -> lines.add(indent + stage));
    Report.Expected expected = operator.expected();
    lines.add(
        indent
            + "Bound: "
            + size(operator, operator.bound())
            + (expected == null
                ? ""
                : ". Expected: "
                    + size(operator, expected.slots())
                    + millis(", cost ", expected.costMillis())));
    Report.Actual actual = operator.actual();
    if (actual != null) {
      String by = actual.algorithms().isEmpty() ? "" : ", by ";
      lines.add(
          indent
              + "Actual: "
              + size(operator, actual.slots())
              + millis(" in ", actual.millis())
              + by
              + String.join(", ", actual.algorithms()));
    }
    List<String> facts = operator.hostLearns();
    lines.add(indent + "Host learns: " + (facts.isEmpty() ? "nothing" : String.join("; ", facts)));
  }

  private void summarize() {
    lines.add("Mode: " + report.mode() + millis(". Total cost: ", report.costMillis()));
    if (report.split() != null) {
      lines.add("Split: " + report.split());
    }
    lines.add("The host always learns " + report.hostLearns());
    Report.Run run = report.run();
    if (run == null) {
      return;
    }
    lines.add("Revealed in this run:" + (run.revealed().isEmpty() ? " nothing" : ""));
    for (Report.Reveal reveal : run.revealed()) {
      String place = label(reveal.part(), reveal.step());
      lines.add(
          "  "
              + reveal.reason()
              + " = "
              + reveal.value()
              + (place.isEmpty() ? "" : " at " + place));
    }
    lines.add("Rows, as the client counts them: " + run.rows() + millis(". Time: ", run.millis()));
  }

  private static String label(Report.Operator operator) {
    return label(operator.part(), operator.step());
  }

  private static String label(@Nullable String part, int step) {
    if (step < 0) {
      return part == null ? "" : "[" + part + "]";
    }
    return "[" + (part == null ? "" : part + ": ") + step + "]";
  }

  /** The driver holds no dead slots. */
  private static String size(Report.Operator operator, long count) {
    String unit = Report.DRIVER.equals(operator.part()) ? "row" : "slot";
    return String.format(Locale.ROOT, "%,d %s%s", count, unit, count == 1 ? "" : "s");
  }

  private static String millis(String prefix, @Nullable Double millis) {
    return millis == null ? "" : prefix + String.format(Locale.ROOT, "%,.3f ms", millis);
  }
}
