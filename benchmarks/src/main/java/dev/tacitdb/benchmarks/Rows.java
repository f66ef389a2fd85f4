package dev.tacitdb.benchmarks;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** A query's answer, in a form that lets different databases' be compared. */
public final class Rows {
  /** A quotient may be rounded to six places. */
  private static final double ABSOLUTE_ERROR = 1e-6;

  /** A sum of floating-point numbers depends on their order. */
  private static final double RELATIVE_ERROR = 1e-13;

  private final List<List<Object>> rows = new ArrayList<>();

  public Rows(List<List<Object>> given) {
    rows.addAll(given);
  }

  public Rows(ResultSet result) throws SQLException {
    int columns = result.getMetaData().getColumnCount();
    while (result.next()) {
      List<Object> row = new ArrayList<>(columns);
      for (int column = 1; column <= columns; column++) {
        row.add(Objects.requireNonNullElse(result.getObject(column), "NULL"));
      }
      rows.add(row);
    }
  }

  public int count() {
    return rows.size();
  }

  /** Order does not count, since databases break ties differently. */
  public Optional<String> differenceFrom(Rows other) {
    if (count() != other.count()) {
      return Optional.of(count() + " rows against " + other.count());
    }
    rows.sort(Rows::compareRows);
    other.rows.sort(Rows::compareRows);
    return IntStream.range(0, count())
        .filter(i -> !agree(rows.get(i), other.rows.get(i)))
        .mapToObj(i -> rows.get(i) + " against " + other.rows.get(i))
        .findFirst();
  }

  private static int compareRows(List<Object> a, List<Object> b) {
    return Arrays.compare(a.toArray(), b.toArray(), Rows::compareCells);
  }

  private static int compareCells(Object a, Object b) {
    return (a instanceof Number x && b instanceof Number y)
        ? Double.compare(x.doubleValue(), y.doubleValue())
        : a.toString().compareTo(b.toString());
  }

  private static boolean agree(List<Object> a, List<Object> b) {
    return a.size() == b.size()
        && IntStream.range(0, a.size()).allMatch(i -> isClose(a.get(i), b.get(i)));
  }

  private static boolean isClose(Object a, Object b) {
    return (a instanceof Number x && b instanceof Number y)
        ? Math.abs(x.doubleValue() - y.doubleValue())
            <= ABSOLUTE_ERROR + RELATIVE_ERROR * Math.abs(y.doubleValue())
        : a.toString().equals(b.toString());
  }
}
