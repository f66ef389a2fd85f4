package dev.tacitdb.benchmarks;

import static java.util.stream.Collectors.joining;

import java.awt.Color;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.CategorySeries.CategorySeriesRenderStyle;
import org.knowm.xchart.ChartEncoder;
import org.knowm.xchart.style.Styler;

/** Figures by row and column, as a Markdown table or a chart. */
public final class Grid {
  public static final String SPARK_SQL = "Spark SQL";

  private static final MathContext DIGITS = new MathContext(3);
  private static final int CHART_HEIGHT = 600;
  private static final int CHART_MARGINS = 700;
  private static final int CHART_ROW_WIDTH = 32;
  private static final int LETTER_WIDTH = 7;

  /** Labels longer than this are turned upright. */
  private static final int LEVEL_LABEL_LENGTH = 12;

  private final String title;
  private final Map<String, Map<String, Double>> rows = new LinkedHashMap<>();
  private final Set<String> named = new LinkedHashSet<>();

  /** The title gives the unit. */
  public Grid(String title) {
    this.title = title;
  }

  public void put(String row, String column, double value) {
    rows.computeIfAbsent(row, unused -> new HashMap<>()).put(column, value);
    named.add(column);
  }

  public String plain() {
    var text = new StringBuilder(header(title));
    rows.forEach(
        (row, values) ->
            text.append(line(row, c -> values.containsKey(c) ? number(at(row, c)) : "")));
    return text + "\n";
  }

  /**
   * Each figure with its ratio to PostgreSQL's or Spark SQL's, or without those to the first
   * column's.
   */
  public String withRatios() {
    var text = new StringBuilder(header("%s (over %s)".formatted(title, base())));
    for (String row : rows.keySet()) {
      text.append(line(row, column -> pair(at(row, column), at(row, base()))));
    }
    return text + "\n";
  }

  /** The same, with each column's geometric mean and worst ratio. */
  public String withSummary() {
    String first = columns().get(0);
    return withRatios().stripTrailing()
        + "\n"
        + line("**Geometric mean**", column -> pair(mean(column), mean(base())))
        + line("**Worst ratio**", this::worst)
        + (base().equals(first)
            ? ""
            : line("**Mean over " + first + "**", column -> number(mean(column) / mean(first))))
        + "\n";
  }

  /** A PNG with a series for each column, on a logarithmic scale. */
  void draw(Path file) throws IOException {
    int longest = rows.keySet().stream().mapToInt(String::length).max().orElse(0);
    var chart =
        new CategoryChart(
            CHART_MARGINS + CHART_ROW_WIDTH * rows.size(), CHART_HEIGHT + LETTER_WIDTH * longest);
    chart.setTitle(title + " (lower is better)");
    var style = chart.getStyler();
    style.setDefaultSeriesRenderStyle(CategorySeriesRenderStyle.Scatter);
    style.setOverlapped(true);
    style.setYAxisLogarithmic(true);
    style.setYAxisDecimalPattern("#,##0.###");
    DoubleSummaryStatistics exponents =
        rows.values().stream()
            .flatMap(row -> row.values().stream())
            .mapToDouble(Math::log10)
            .summaryStatistics();
    // Only powers of ten get labels, so the scale begins and ends at one.
    style.setYAxisMin(Math.pow(10, Math.floor(exponents.getMin())));
    style.setYAxisMax(Math.pow(10, Math.floor(exponents.getMax()) + 1));
    style.setXAxisTickMarkSpacingHint(1);
    style.setMarkerSize(11);
    style.setChartBackgroundColor(Color.WHITE);
    style.setLegendPosition(Styler.LegendPosition.OutsideE);
    if (longest > LEVEL_LABEL_LENGTH) {
      style.setXAxisLabelRotation(90);
    }
    for (String column : columns()) {
      List<@Nullable Double> values = new ArrayList<>();
      rows.values().forEach(row -> values.add(row.get(column)));
      chart.addSeries(column, List.copyOf(rows.keySet()), values);
    }
    ChartEncoder.saveChart(chart, file.toString(), "png");
  }

  /** Three significant digits, or all of the whole part. */
  public static String number(double value) {
    return value >= 100
        ? String.format(Locale.ROOT, "%,.0f", value)
        : new BigDecimal(value, DIGITS).toPlainString();
  }

  /** Tacit's come first. */
  private List<String> columns() {
    return named.stream()
        .sorted(Comparator.comparing(column -> !column.startsWith(Product.TACIT.title())))
        .toList();
  }

  private String base() {
    return Stream.of(Product.POSTGRESQL.title(), SPARK_SQL)
        .filter(named::contains)
        .findFirst()
        .orElse(columns().get(0));
  }

  private double at(String row, String column) {
    return Objects.requireNonNull(Objects.requireNonNull(rows.get(row)).get(column));
  }

  private double mean(String column) {
    return Race.geometricMean(rows.keySet().stream().mapToDouble(row -> at(row, column)));
  }

  private String worst(String column) {
    Function<String, Double> ratio = row -> at(row, column) / at(row, base());
    String row = Collections.max(rows.keySet(), Comparator.comparing(ratio));
    return column.equals(base()) ? "" : number(ratio.apply(row)) + ", " + row;
  }

  private static String pair(double value, double base) {
    return number(value) + " (" + number(value / base) + ")";
  }

  private String header(String corner) {
    return line(corner, column -> column) + "|---" + "|--:".repeat(named.size()) + "|\n";
  }

  private String line(String row, Function<String, String> cell) {
    return columns().stream().map(cell).collect(joining(" | ", "| " + row + " | ", " |\n"));
  }
}
