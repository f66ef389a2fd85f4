package dev.tacitdb.it.conformance;

import dev.tacitdb.it.conformance.RandomTable.Column;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expressions over some columns, each with one right value for each row. */
record RandomExpressions(Dice dice, List<Column> columns) {
  private static final Pattern HOLE = Pattern.compile("\\{(.)}");
  private static final List<String> CHOICES =
      List.of(
          "CASE WHEN {B} THEN {=} ELSE {=} END",
          "CASE {I} WHEN {I} THEN {=} END",
          "coalesce({=}, {=})",
          "nullif({=}, {=})",
          "greatest({=}, {=})");

  String of(Kind kind, int depth) {
    if (depth == 0 || (kind != Kind.BOOLEAN && dice.oneIn(3))) {
      return leaf(kind);
    }
    return fill(dice.pick(dice.oneIn(5) ? CHOICES : kind.forms), kind, depth - 1);
  }

  /** A column, unless there is none of the kind. */
  String column(Kind kind) {
    List<String> names = columns.stream().filter(c -> c.kind() == kind).map(Column::name).toList();
    return dice.pick(names.isEmpty() ? kind.constants : names);
  }

  String aggregate(Kind kind) {
    String call =
        switch (kind) {
          case INTEGER -> dice.pick("count(*)", "count({T})", "count(DISTINCT {I})", "min({I})");
          case NUMERIC -> dice.pick("sum({N})", "sum(DISTINCT {N})", "max({N})");
          case BOOLEAN -> dice.pick("bool_and({B})", "bool_or({B})");
          case TEXT, DATE -> dice.pick("min({=})", "max({=})");
        };
    return fill(call + dice.maybe(5, () -> " FILTER (WHERE {B})"), kind, 1);
  }

  /** Its frames hold whole groups of peers, so that the order of ties does not matter. */
  String window(Kind kind) {
    boolean ranks = kind == Kind.INTEGER && dice.oneIn(2);
    String call = ranks ? dice.pick("rank()", "dense_rank()") : aggregate(kind);
    String frame =
        dice.pick(
            "",
            "",
            " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
            " GROUPS BETWEEN 1 PRECEDING AND CURRENT ROW");
    return "%s OVER (%s%s)"
        .formatted(
            call.replace("(DISTINCT ", "("),
            dice.maybe(2, () -> "PARTITION BY " + dice.pick(columns).name() + " "),
            dice.oneIn(4) ? "" : "ORDER BY " + dice.pick(columns).name() + direction() + frame);
  }

  String direction() {
    return dice.pick("", "", " DESC", " NULLS FIRST", " DESC NULLS LAST");
  }

  private String leaf(Kind kind) {
    if (dice.oneIn(25)) {
      return "CAST(NULL AS " + kind.columnTypes.get(0) + ")";
    }
    return dice.oneIn(4) ? dice.pick(kind.constants) : column(kind);
  }

  private String fill(String form, Kind own, int depth) {
    return HOLE.matcher(form)
        .replaceAll(
            hole -> {
              char letter = hole.group(1).charAt(0);
              return Matcher.quoteReplacement(
                  of(letter == '=' ? own : Kind.ofLetter(letter), depth));
            });
  }
}
