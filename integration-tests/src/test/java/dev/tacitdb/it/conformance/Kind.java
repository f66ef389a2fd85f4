package dev.tacitdb.it.conformance;

import java.util.List;

/**
 * The types of random values, and the ways to compute each. In a form, a brace with a kind's letter
 * stands for any expression of it. None can fail, since two databases may meet errors in different
 * orders, and none rounds a quotient.
 */
@SuppressWarnings("ImmutableEnumChecker") // List.of gives immutable lists.
enum Kind {
  INTEGER(
      List.of("INT", "BIGINT", "SMALLINT"),
      List.of("0", "1", "2", "3", "4", "5", "7", "(-1)", "(-6)", "12"),
      "({I} + {I});({I} - {I});({I} % 5 * ({I} % 7));({I} / nullif({I}, 0));abs({I});length({T});"
          + "({D} - {D});CAST({N} AS INT);position({T} IN {T});CAST({B} AS INT);"
          + "CAST(extract(month FROM {D}) AS INT)"),
  NUMERIC(
      List.of("NUMERIC(6,2)", "NUMERIC(20,3)"),
      List.of("0.00", "1.50", "2.00", "(-2.25)", "10.75", "0.05"),
      "({N} + {N});({N} - {I});({N} * 1.5);round({N}, 1);floor({N});CAST({I} AS NUMERIC(12,2))"),
  TEXT(
      List.of("TEXT", "VARCHAR(60)"),
      List.of("''", "'a'", "'ab'", "'B'", "'b a '", "'é'", "'%'", "'" + "long".repeat(9) + "'"),
      "left({T} || {T}, 9);upper({T});substring({T} FROM 2 FOR 3);CAST({I} AS TEXT);trim({T});"
          + "right({T}, CAST({I} AS INT));reverse({T});split_part({T}, ' ', 1);regexp_replace({T}, 'a+', 'x')"),
  DATE(
      List.of("DATE"),
      List.of("DATE '2024-02-29'", "DATE '2024-03-01'", "DATE '2023-12-31'", "DATE '2024-07-04'"),
      "({D} + CAST({I} % 40 AS INT));CAST({D} + INTERVAL '1 month' AS DATE);"
          + "CAST(date_trunc('month', CAST({D} AS TIMESTAMP)) AS DATE)"),
  BOOLEAN(
      List.of("BOOLEAN"),
      List.of("TRUE", "FALSE"),
      "({B} AND {B});({B} OR {B});(NOT {B});({I} = {I});({I} < {I});({I} >= {N});({N} <> {N});"
          + "({T} <= {T});({T} = {T});({D} > {D});({I} IS NULL);({T} IS NOT NULL);"
          + "({I} BETWEEN {I} AND {I});({I} IN ({I}, {I}, {I}));({I} NOT IN ({I}, {I}));"
          + "({T} LIKE '%a%');({T} ILIKE 'b%');({T} ~ '^[a-l]');({I} IS DISTINCT FROM {I});"
          + "(({I}, {T}) < ({I}, {T}))");

  final List<String> columnTypes;
  final List<String> constants;
  final List<String> forms;

  Kind(List<String> columnTypes, List<String> constants, String forms) {
    this.columnTypes = columnTypes;
    this.constants = constants;
    this.forms = List.of(forms.split(";", -1));
  }

  static Kind ofLetter(char letter) {
    return values()["INTDB".indexOf(letter)];
  }

  /** Integers are the likeliest, so that tables have columns to join on. */
  static Kind any(Dice dice) {
    return dice.oneIn(3) ? INTEGER : dice.pick(List.of(values()));
  }
}
