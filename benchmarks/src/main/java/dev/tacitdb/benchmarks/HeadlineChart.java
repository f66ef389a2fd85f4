package dev.tacitdb.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Draws the README's chart from the TPC-H table of docs/performance.md. It writes its own SVG,
 * since a chart library lays text out by the machine's fonts, and a test compares the bytes.
 */
public final class HeadlineChart {
  private static final int WIDTH = 860;
  private static final int HEIGHT = 370;
  private static final int LEFT = 64;
  private static final int RIGHT = WIDTH - 16;
  private static final int BOTTOM = HEIGHT - 40;
  private static final int LEGEND_Y = 54;
  private static final int LEVEL_Y = 134;
  private static final int DECADE_HEIGHT = 92;
  private static final int BAR_WIDTH = 20;
  private static final String TACIT = "#2166ac";
  private static final String DUCKDB = "#e08214";
  private static final String INK = "#24292f";

  /** Times over PostgreSQL's. */
  private record Ratios(String label, double tacit, double duckDb) {}

  private final StringBuilder svg = new StringBuilder();

  private HeadlineChart() {}

  /** Takes the page to read, and the SVG file to write. */
  public static void main(String[] arguments) throws IOException {
    Files.writeString(Path.of(arguments[1]), draw(Files.readString(Path.of(arguments[0]))));
  }

  public static String draw(String page) {
    List<Ratios> rows = read(page);
    var chart = new HeadlineChart();
    chart.frame();
    // The last row is the mean, which stands a little apart.
    double step = (RIGHT - LEFT) / (rows.size() + 1.0);
    for (int i = 0; i < rows.size(); i++) {
      chart.column(rows.get(i), LEFT + step * (i + (i == rows.size() - 1 ? 1.2 : 0.5)));
    }
    return chart.svg + "</svg>\n";
  }

  private static List<Ratios> read(String page) {
    List<List<String>> table =
        page.lines()
            .dropWhile(line -> !line.startsWith("| Query | Tacit | PostgreSQL |"))
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> List.of(line.replaceAll("[*, ]", "").split("\\|", -1)))
            .toList();
    List<String> header = table.get(0);
    return table.stream()
        .filter(row -> row.get(1).matches("\\d+|Geometricmean"))
        .map(
            row ->
                new Ratios(
                    row.get(1).replace("Geometricmean", "Geo. mean"),
                    overPostgresql(header, row, "Tacit"),
                    overPostgresql(header, row, "DuckDB")))
        .toList();
  }

  private static double overPostgresql(List<String> header, List<String> row, String product) {
    return Double.parseDouble(row.get(header.indexOf(product)))
        / Double.parseDouble(row.get(header.indexOf("PostgreSQL")));
  }

  private void frame() {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
            + " font-family='Helvetica, Arial, sans-serif' font-size='13' fill='%3$s'>",
        WIDTH, HEIGHT, INK);
    add("<rect width='%d' height='%d' fill='white'/>", WIDTH, HEIGHT);
    add(
        "<text x='%d' y='28' font-size='16' font-weight='bold'>%s</text>",
        LEFT, "TPC-H at scale factor 1: time over PostgreSQL's (lower is faster)");
    add("<rect x='%d' y='%d' width='12' height='12' fill='%s'/>", LEFT, LEGEND_Y - 11, TACIT);
    text(LEFT + 18, LEGEND_Y, "start", "Tacit, oblivious, on the native back end");
    dot(LEFT + 306, LEGEND_Y - 5);
    text(LEFT + 318, LEGEND_Y, "start", "DuckDB, plaintext");
    for (String tick : List.of("3", "1", "0.3", "0.1", "0.03", "0.01")) {
      double y = heightOf(Double.parseDouble(tick));
      String color = tick.equals("1") ? INK : "#d8dee4";
      add("<path d='M%d %.1fH%d' stroke='%s'/>", LEFT, y, RIGHT, color);
      text(LEFT - 8, y + 4, "end", tick + "×");
    }
    text(LEFT + 4, LEVEL_Y - 7, "start", "PostgreSQL, plaintext");
    text(LEFT - 8, BOTTOM + 18, "end", "Query");
  }

  private void column(Ratios row, double x) {
    double end = heightOf(row.tacit());
    add(
        "<rect x='%.1f' y='%.1f' width='%d' height='%.1f' fill='%s'/>",
        x - BAR_WIDTH / 2.0, Math.min(end, LEVEL_Y), BAR_WIDTH, Math.abs(end - LEVEL_Y), TACIT);
    dot(x, heightOf(row.duckDb()));
    text(x, BOTTOM + 18, "middle", row.label());
  }

  private static double heightOf(double ratio) {
    return LEVEL_Y - DECADE_HEIGHT * Math.log10(ratio);
  }

  private void dot(double x, double y) {
    add("<circle cx='%.1f' cy='%.1f' r='5' fill='%s' stroke='white'/>", x, y, DUCKDB);
  }

  private void text(double x, double y, String anchor, String words) {
    add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, words);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The file runs by itself, with no class path.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
