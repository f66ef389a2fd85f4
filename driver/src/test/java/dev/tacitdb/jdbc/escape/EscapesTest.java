package dev.tacitdb.jdbc.escape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EscapesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
      a={d'2024-02-29'}or b                  # a= DATE'2024-02-29' or b
      { TS '2024-02-29 01:02:03.4' }         # TIMESTAMP '2024-02-29 01:02:03.4'
      FROM {oj a LEFT JOIN b ON {fn pi()}>x} # FROM a LEFT JOIN b ON pi() >x
      LIKE ? {escape '}'} {limit 3 offset ?} # LIKE ? ESCAPE '}' LIMIT 3 offset ?
      {fn UCASE({fn concat(f(a, b), ',')})}  # upper( ((f(a, b)) || ( ',')) )
      {fn insert(?, 1, 2, ?)}                # overlay(? PLACING ? FROM 1 FOR 2)
      {fn convert('$1', SQL_DOUBLE)}         # CAST('$1' AS float8)
      {fn current_date} {fn Other(1)}        # current_date Other(1)
      """)
  void anEscapeBecomesPostgresqlsSql(String escaped, String sql) throws SQLException {
    assertThat(Escapes.translate(escaped)).isEqualToNormalizingWhitespace(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"'{d'", "\"{d\"", "E'\\'{d'", "$x${d$x$", "-- {d", "/* /* */ {d */", "'open {d"})
  void aBraceInTextIsNoEscape(String sql) throws SQLException {
    assertThat(Escapes.translate(sql)).isEqualTo(sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
      {d '2024-01-01'                        # 42601
      {x 1}                                  # 42601
      {fn                                    # 42601
      {fn abs(1}                             # 42601
      {fn ucase(1, 2)}                       # 42601
      {? = call f()}                         # 0A000
      {fn insert(a, ?, 2, ?)}                # 0A000
      {fn timestampdiff(SQL_TSI_YEAR, a, b)} # 0A000
      """)
  void aBadEscapeIsRefused(String escaped, String state) {
    assertRefused(escaped, state);
  }

  @Test
  void escapesCannotOverflowTheStack() {
    assertRefused("{oj ".repeat(100_000), "54001");
  }

  private static void assertRefused(String escaped, String state) {
    assertThatThrownBy(() -> Escapes.translate(escaped))
        .hasFieldOrPropertyWithValue("SQLState", state);
  }
}
