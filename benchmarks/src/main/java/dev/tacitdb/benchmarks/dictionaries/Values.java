package dev.tacitdb.benchmarks.dictionaries;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A column of capital letters in no order. Each value is there once, and the rest are drawn. */
final class Values {
  private static final int LETTERS = 26;

  private final int length;
  private final int[] ranks;
  private final int[] counts;

  Values(int rows, int distinct, int length) {
    this.length = length;
    var random = new SplittableRandom(distinct);
    ranks = new int[rows];
    counts = new int[distinct];
    for (int row = 0; row < rows; row++) {
      int rank = row < distinct ? row : random.nextInt(distinct);
      int place = random.nextInt(row + 1);
      ranks[row] = ranks[place];
      ranks[place] = rank;
      counts[rank]++;
    }
  }

  int length() {
    return length;
  }

  int distinct() {
    return counts.length;
  }

  /** Of the text alone. */
  long plainBytes() {
    return (long) ranks.length * length;
  }

  Stream<List<String>> rows() {
    return Arrays.stream(ranks).mapToObj(rank -> List.of(text(rank)));
  }

  /** The values are spread over all texts of their length, in the order of their ranks. */
  String text(int rank) {
    long gap = (long) (Math.pow(LETTERS, length) / counts.length) - 1;
    long number = rank * gap + new SplittableRandom(rank).nextLong(gap);
    char[] letters = new char[length];
    for (int i = length - 1; i >= 0; i--) {
      letters[i] = (char) ('A' + number % LETTERS);
      number /= LETTERS;
    }
    return new String(letters);
  }

  /** The sum of the hash codes of the rows that have so many ranks from the first on. */
  long digest(int first, int count) {
    return IntStream.range(first, first + count)
        .mapToLong(rank -> (long) counts[rank] * text(rank).hashCode())
        .sum();
  }
}
