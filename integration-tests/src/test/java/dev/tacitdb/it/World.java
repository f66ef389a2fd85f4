package dev.tacitdb.it;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One choice of all that is secret in the trace test: names, values, NULLs, constants and faults.
 *
 * <p>Each item has a rank, and ranks are shuffled over ids. Rank decides an item's group and shelf,
 * so two worlds have equal sizes wherever a statement filters or joins on these, in different rows.
 *
 * @param words what the placeholders in a statement stand for
 */
record World(
    long seed, int firstId, double nullShare, int maxTextLength, Map<String, String> words) {
  static final int ITEMS = 9000;
  static final int GROUPS = 3000;

  private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\w+)");

  /** 3 and 60 are both revealed as 64, and 130 and 140 as 144. */
  static final World FIRST =
      new World(
          1,
          0,
          0,
          2,
          parse(
              """
      item=a group=b copy=c rank=r text=t few=3 some=130 id=17 key=-1 word='a' pattern='%'
      price=0.01 day='2001-01-01' divisor=9500 maybe='x' step=1 many=500
      """));

  static final World SECOND =
      new World(
          2,
          1_000_000_000,
          0.6,
          32,
          parse(
              """
      item=zeta_oncology_patients group=ward_of_the_patient copy=archive rank=urgency_of_case
      text=diagnosis few=60 some=140 id=-5 key=1000000017 word='a_much_longer_constant'
      pattern='_x%y%z' price=9876.54 day='1850-12-31' divisor=40 maybe=NULL step=77777
      many=5000
      """));

  String fill(String template) {
    return PLACEHOLDER.matcher(template).replaceAll(placeholder -> words.get(placeholder.group(1)));
  }

  /** Rows of id, rank, group, shelf, text, price, weight and day, in no order. */
  Stream<List<Object>> items() {
    var random = new Random(seed);
    List<Integer> ranks = shuffled(ITEMS, random);
    return shuffled(ITEMS, random).stream()
        .map(
            i -> {
              int rank = ranks.get(i);
              return Arrays.asList(
                  firstId + i,
                  rank,
                  firstId + rank % GROUPS,
                  rank % 5,
                  orNull(text(random), random),
                  orNull(BigDecimal.valueOf(random.nextInt(1_000_000), 2), random),
                  orNull(random.nextGaussian(), random),
                  orNull(LocalDate.ofEpochDay(random.nextInt(40_000) - 20_000L), random));
            });
  }

  /** Rows of id and label. */
  Stream<List<Object>> groups() {
    var random = new Random(-seed);
    return shuffled(GROUPS, random).stream()
        .map(i -> Arrays.asList(firstId + i, orNull(text(random), random)));
  }

  private Object orNull(Object value, Random random) {
    return random.nextDouble() < nullShare ? null : value;
  }

  private String text(Random random) {
    return random
        .ints(random.nextInt(maxTextLength + 1), 'a', 'z' + 1)
        .mapToObj(Character::toString)
        .collect(joining());
  }

  private static List<Integer> shuffled(int count, Random random) {
    var numbers = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(numbers, random);
    return numbers;
  }

  private static Map<String, String> parse(String pairs) {
    return Pattern.compile("\\s+")
        .splitAsStream(pairs)
        .map(pair -> pair.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
