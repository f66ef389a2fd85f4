package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class EscapedSqlTest extends InMemoryTest {
  @Test
  void theFunctionsMeanWhatJdbcSays() throws SQLException {
    assertThat(
            rows(
                """
                SELECT {fn length('ab  ')}, {fn locate('b', 'abc')}, {fn insert('abcd', 2, 2, 'X')},
                  {fn concat({fn char(65)}, {fn space(1)})}, {fn lcase('A')}, {fn ifnull(NULL, 4)},
                  {fn truncate(1.29, 1)}, {fn round({fn log10(100)})}, {fn log(1.0e0::float8)},
                  {fn convert('7', SQL_TINYINT)}, {fn database()}, {fn user()} = current_user
                """))
        .containsExactly("2|2|aXd|A |a|4|1.2|2|0|7|tacit|t");
    assertThat(
            rows(
                "SELECT {fn locate('b', 'abcb', 3)}, {fn locate('a', 'abc', 2)}, {fn concat('a', 'b', 'c')}"))
        .containsExactly("4|0|abc");
    assertThat(
            rows(
                """
                SELECT {fn dayofweek(d)}, {fn dayname(d)}, {fn monthname(d)}, {fn week(d)},
                  {fn hour({t '07:08:09'})}, {fn timestampadd(SQL_TSI_QUARTER, 2, d)},
                  {fn timestampdiff(SQL_TSI_HOUR, d, {ts '2024-03-05 01:59:00'})},
                  {fn curdate()} > d, {fn curtime()} IS NULL
                FROM (SELECT {d '2024-03-03'} AS d) sunday
                """))
        .containsExactly("1|Sunday|March|9|7|2024-09-03 00:00:00|49|t|f");
  }

  @Test
  void clausesCanBeEscapedUnlessThatIsTurnedOff() throws SQLException {
    run("CREATE TABLE t (a TEXT); INSERT INTO t VALUES ('1%'), ('2%'), ('30')");
    PreparedStatement select =
        connection.prepareStatement(
            "SELECT x.a, y.a FROM {oj t x LEFT JOIN t y ON x.a < '2'  AND x.a = y.a}"
                + " WHERE x.a LIKE ? {escape '!'} ORDER BY 1 {limit 5 offset ?}");
    select.setString(1, "_!%");
    select.setInt(2, 1);
    assertThat(Sql.rows(select.executeQuery())).containsExactly("2%|null");
    assertThat(connection.nativeSQL("{fn ucase(?)}").strip()).isEqualTo("upper(?)");

    Statement plain = connection.createStatement();
    plain.setEscapeProcessing(false);
    assertFails("42601", () -> plain.execute("SELECT {oj 1}"));
  }
}
