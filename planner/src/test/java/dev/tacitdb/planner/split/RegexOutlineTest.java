package dev.tacitdb.planner.split;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.evaluate.Evaluator;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegexOutlineTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "a",
          "b",
          "B",
          "é",
          "%",
          "_",
          ".",
          "*",
          "+",
          "?",
          "{2}",
          "{0,1}",
          "^",
          "$",
          "|",
          "(",
          ")",
          "(a|b)",
          "(?:ab)",
          "[ab]",
          "[^a]",
          "[]a]",
          "[[:upper:]]",
          "[(|]",
          "\\.",
          "\\\\",
          "\\w",
          "\\y",
          "\\x61",
          "\\|",
          "(?i)");
  private static final List<String> LETTERS =
      List.of("a", "a", "b", "B", "é", "%", "_", ".", "\\", "|", "]", "\n");

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          abc => %abc%
          ^abc$ => abc
          ^a.c => a_c%
          colou?r => %colo%r%
          ab+c => %ab%c%
          ^[A-Z]\\d{3}-x => _%-x%
          @(gmail|yahoo)\\.com$ => %@%.com
          50%_ => %50\\%\\_%
          a|b => %
          (?i)abc => %
          ***=a.c => %
          abc( => %
          """)
  void keepsWhatEveryMatchMustHave(String regex, String pattern) {
    assertThat(RegexOutline.like(regex, false)).isEqualTo(pattern);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "é", "\\\\", "%", "😀", ".*x"})
  void staysInTheFirstLengthClass(String piece) {
    String pattern = RegexOutline.like("^" + piece.repeat(100) + "$", false);
    assertThat(pattern.getBytes(UTF_8).length).isBetween(28, 32);
    assertThat(pattern).endsWith("%");
  }

  @Test
  void dropsNoRowThatMatches() {
    var random = new Random(1);
    int narrowed = 0;
    for (int round = 0; round < 4000; round++) {
      String regex = pick(PIECES, random);
      boolean ignoresCase = random.nextBoolean();
      String pattern = RegexOutline.like(regex, ignoresCase);
      var matches = test(ignoresCase ? Operator.REGEX_IMATCH : Operator.REGEX_MATCH, regex);
      var passes = test(Operator.LIKE, pattern);
      for (int i = 0; i < 30 && !pattern.equals("%"); i++) {
        String text = pick(LETTERS, random);
        boolean passed = passes.test(ignoresCase ? text.replace('B', 'b') : text);
        assertThat(passed || !matches.test(text)).as("%s on %s", regex, text).isTrue();
        narrowed += passed ? 0 : 1;
      }
    }
    assertThat(narrowed).isGreaterThan(10_000);
  }

  private static String pick(List<String> pieces, Random random) {
    return random
        .ints(random.nextInt(6), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(joining());
  }

  /** An invalid pattern matches nothing. */
  private static Predicate<String> test(Operator operator, String pattern) {
    List<Expr> row = List.of(new Expr.Column(0, SqlType.TEXT), new Expr.Column(1, SqlType.TEXT));
    var condition =
        new Evaluator(Rows.NO_PARAMETERS).condition(new Expr.Call(operator, row, SqlType.BOOLEAN));
    return text -> {
      try {
        return condition.test(List.of(text, pattern));
      } catch (Refusal invalid) {
        return false;
      }
    };
  }
}
