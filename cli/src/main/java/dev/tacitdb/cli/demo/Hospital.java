package dev.tacitdb.cli.demo;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** Made-up wards and patients, the same on every run. */
final class Hospital {
  static final int PATIENTS = 2000;

  static final List<String> DIAGNOSES =
      List.of("influenza", "fracture", "diabetes", "pneumonia", "migraine", "hepatitis");
  static final List<String> FAMILY_NAMES =
      List.of("Okafor", "Lindqvist", "Tanaka", "Moreau", "Kowalski", "Haddad", "Novak");

  private static final List<String> GIVEN_NAMES =
      List.of("Ada", "Bruno", "Chen", "Dalia", "Emil", "Farah", "Goran", "Hana");
  private static final LocalDate EARLIEST_BIRTH = LocalDate.of(1935, 1, 1);
  private static final int BIRTH_DAYS = 85 * 365;
  private static final int WARDS = 4;

  private Hospital() {}

  static void load(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE ward (id INTEGER PRIMARY KEY, name VARCHAR(20) NOT NULL)");
      statement.execute(
          "INSERT INTO ward VALUES (1, 'North'), (2, 'East'), (3, 'South'), (4, 'West')");
      statement.execute(
          """
          CREATE TABLE patient (id INTEGER PRIMARY KEY, name VARCHAR(30) NOT NULL, born DATE,
            ward_id INTEGER, diagnosis VARCHAR(20), bill DECIMAL(9,2))
          """);
      admitPatients(connection);
      statement.execute("VACUUM");
    }
  }

  private static void admitPatients(Connection connection) throws SQLException {
    var random = new Random(1);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO patient VALUES (?, ?, ?, ?, ?, ?)")) {
      for (int id = 1; id <= PATIENTS; id++) {
        insert.setInt(1, id);
        insert.setString(2, pick(GIVEN_NAMES, random) + " " + pick(FAMILY_NAMES, random));
        insert.setObject(3, EARLIEST_BIRTH.plusDays(random.nextInt(BIRTH_DAYS)));
        insert.setInt(4, 1 + random.nextInt(WARDS));
        insert.setString(5, pick(DIAGNOSES, random));
        insert.setBigDecimal(6, BigDecimal.valueOf(random.nextInt(2_000_000), 2));
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
