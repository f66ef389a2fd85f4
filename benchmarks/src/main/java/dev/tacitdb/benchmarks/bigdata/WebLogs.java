package dev.tacitdb.benchmarks.bigdata;

import dev.tacitdb.benchmarks.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Big Data Benchmark's tables, generated alike each time, with 35 visits to 36 pages. */
public record WebLogs(int pages, boolean indexed) {
  /** The share of pages that rank above x is the square of this over x. */
  private static final double LEAST_RANK = 19;

  private static final int DAYS = 40 * 365;
  private static final List<String> COUNTRIES = List.of("BRA", "DEU", "IND", "JPN", "NGA", "USA");

  public void load(Connection connection, String storage) throws SQLException {
    String with = Sql.with(connection, "storage = '" + storage + "'");
    Sql.run(
        connection,
        """
        CREATE TABLE rankings (pageURL VARCHAR(300) PRIMARY KEY, pageRank INTEGER NOT NULL,
          avgDuration INTEGER NOT NULL)"""
            + with,
        """
        CREATE TABLE uservisits (sourceIP VARCHAR(116) NOT NULL, destURL VARCHAR(100) NOT NULL,
          visitDate DATE NOT NULL, adRevenue DOUBLE PRECISION NOT NULL,
          userAgent VARCHAR(256) NOT NULL, countryCode CHAR(3) NOT NULL,
          languageCode CHAR(6) NOT NULL, searchWord VARCHAR(32) NOT NULL,
          duration INTEGER NOT NULL)"""
            + with);
    var random = new SplittableRandom(-1);
    Sql.load(connection, "rankings", 3, IntStream.range(0, pages).mapToObj(p -> page(p, random)));
    Sql.load(
        connection, "uservisits", 9, Stream.generate(() -> visit(random)).limit(pages * 35L / 36));
    if (indexed) {
      Sql.run(
          connection,
          "CREATE INDEX by_rank ON rankings (pageRank)",
          "CREATE INDEX by_date ON uservisits (visitDate)");
    }
  }

  private static List<Object> page(int page, SplittableRandom random) {
    int rank = (int) (LEAST_RANK / Math.sqrt(1 - random.nextDouble()));
    return List.of(url(page), rank, random.nextInt(1, 100));
  }

  private List<Object> visit(SplittableRandom random) {
    String country = COUNTRIES.get(random.nextInt(COUNTRIES.size()));
    return List.of(
        String.join(".", random.ints(4, 0, 256).mapToObj(Integer::toString).toList()),
        url(random.nextInt(pages)),
        LocalDate.EPOCH.plusDays(random.nextInt(DAYS)),
        random.nextDouble(),
        "Mozilla/5.0 " + letters(random, 10, 50),
        country,
        country + "-EN",
        letters(random, 3, 16),
        random.nextInt(1, 10));
  }

  /** The number makes it unique. */
  private static String url(int page) {
    return letters(new SplittableRandom(page), 10, 90) + page;
  }

  private static String letters(SplittableRandom random, int least, int most) {
    int[] letters = random.ints(random.nextInt(least, most + 1), 'a', 'z' + 1).toArray();
    return new String(letters, 0, letters.length);
  }
}
