import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;

/**
 * Plain JDBC on Tacit. With a server running, and from the project's root:
 *
 * <pre>
 * java -cp driver/target/tacit-jdbc.jar examples/Clinic.java \
 *     'jdbc:tacit://localhost?attestation=insecure&amp;create=true'
 * </pre>
 *
 * <p>It rolls back at the end, so it leaves the database as it was.
 */
public final class Clinic {
  private Clinic() {}

  public static void main(String[] arguments) throws SQLException {
    if (arguments.length != 1) {
      System.err.println("Give a JDBC URL");
      System.exit(2);
    }
    try (Connection connection = DriverManager.getConnection(arguments[0])) {
      connection.setAutoCommit(false);
      createTables(connection);
      addVisits(connection, admit(connection, "Ada"), List.of("40.00", "12.50"));
      addVisits(connection, admit(connection, "Bruno"), List.of("99.90"));
      printRanking(connection);
      connection.rollback();
    }
  }

  private static void createTables(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE clinic_patient (id SERIAL PRIMARY KEY, name TEXT NOT NULL);
          CREATE TABLE clinic_visit (
            patient INTEGER NOT NULL REFERENCES clinic_patient,
            day DATE NOT NULL,
            fee NUMERIC(8,2) CHECK (fee >= 0))
          """);
    }
  }

  private static int admit(Connection connection, String name) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO clinic_patient (name) VALUES (?)", Statement.RETURN_GENERATED_KEYS)) {
      insert.setString(1, name);
      insert.executeUpdate();
      ResultSet keys = insert.getGeneratedKeys();
      keys.next();
      return keys.getInt("id");
    }
  }

  /** A batch is one statement, however many rows it has. */
  private static void addVisits(Connection connection, int patient, List<String> fees)
      throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO clinic_visit VALUES (?, ?, ?)")) {
      for (int week = 0; week < fees.size(); week++) {
        insert.setInt(1, patient);
        insert.setObject(2, LocalDate.of(2025, 3, 3).plusWeeks(week));
        insert.setBigDecimal(3, new BigDecimal(fees.get(week)));
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private static void printRanking(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery(
                """
                SELECT rank() OVER (ORDER BY sum(fee) DESC) AS place, name,
                  sum(fee) AS paid, max(day) AS last_seen
                FROM clinic_patient JOIN clinic_visit ON patient = id
                GROUP BY name ORDER BY place
                """)) {
      while (rows.next()) {
        System.out.printf(
            "%s. %s paid %s, last on %s%n",
            rows.getInt("place"),
            rows.getString("name"),
            rows.getBigDecimal("paid"),
            rows.getObject("last_seen", LocalDate.class));
      }
    }
  }
}
