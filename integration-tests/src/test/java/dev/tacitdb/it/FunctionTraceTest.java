package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The host sees the same of every function in the engine, whatever its arguments and faults. */
class FunctionTraceTest {
  private static final List<String> SELECTED =
      List.of(
          "btrim(note, $word), initcap(note), reverse(note), translate(note, $word, $pattern)",
          "position($word IN note), split_part(note, $pattern, $few), ascii(note), chr($some)",
          "replace(note, $word, $pattern), repeat(note, 3), lpad(note, 32, $word)",
          "concat_ws($word, note, id), overlay(note PLACING $word FROM $few), octet_length(note)",
          "sqrt(price), ln(price + $price), power(weight, 2), cbrt(weight), exp(weight), log(id + 1)",
          "sin(weight), tan(weight), atan2(weight, $key), acos(cos(weight)), random() < 2",
          "gcd(id, $many), round(price, $few - 5), id # $step, id << $few, div(price, $price)",
          "width_bucket(price, 0, $many, $few)");

  private static final List<List<String>> SAME_ROOM =
      List.of(
          List.of("lpad(note, 33)", "lpad(note, 64)"),
          List.of("repeat(note, 5)", "repeat(note, 8)"),
          List.of(
              "replace(replace(note, 'a', '12345'), 'b', 'c')",
              "replace(replace(note, 'a', '12345'), 'bb', 'ccc')"));

  @Test
  void functionsLookTheSame(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    try (var first = new TracedWorld(World.FIRST, firstHome);
        var second = new TracedWorld(World.SECOND, secondHome)) {
      first.assertLooksLike(
          second,
          TracedWorld.sql(
              "CREATE TABLE item (id INT PRIMARY KEY, place INT, grp INT, shelf SMALLINT,"
                  + " note TEXT, price DECIMAL(12,2), weight FLOAT8, made DATE)"));
      first.assertLooksLike(
          second,
          (world, connection) ->
              Sql.batch(
                  connection,
                  "INSERT INTO item VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                  world.items().limit(100)));

      for (String mode : List.of("mode=oblivious", "mode=padded")) {
        first.reconnect(mode);
        second.reconnect(mode);
        assertThat(answers(first, second, String.join(", ", SELECTED)))
            .noneMatch(answer -> answer.startsWith("ERROR"))
            .doesNotHaveDuplicates();
        assertThat(answers(first, second, declaredCalls()))
            .noneMatch(answer -> answer.matches("(?s)ERROR (?!22).*"));
        // Each pair's results are in one length class.
        for (List<String> calls : SAME_ROOM) {
          assertThat(first.watch(selecting(calls.get(0))).host())
              .isEqualTo(second.watch(selecting(calls.get(1))).host());
        }
        assertThat(answers(first, second, "sqrt($key)"))
            .satisfiesExactly(
                failed -> assertThat(failed).startsWith("ERROR 2201F"),
                answered -> assertThat(answered).startsWith("[31622."));
      }
    }
  }

  private static String declaredCalls() {
    return DeclaredCalls.with(
            (kind, position) ->
                switch (kind) {
                  case TEXT -> position == 0 ? "note" : "$word";
                  case INTEGER -> "$few";
                  case DOUBLE -> "weight";
                  default -> throw new AssertionError("Give this test an argument of type " + kind);
                })
        .collect(Collectors.joining(", "));
  }

  private static TracedWorld.Action selecting(String selected) {
    return TracedWorld.sql("SELECT " + selected + " FROM item");
  }

  private static List<String> answers(TracedWorld first, TracedWorld second, String selected)
      throws Exception {
    return first.assertLooksLike(second, selecting(selected)).stream()
        .map(TracedWorld.Views::application)
        .toList();
  }
}
