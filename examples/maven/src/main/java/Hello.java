import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Queries the database at a URL, or else one in memory.
 *
 * <pre>
 * mvn -q compile exec:java [-Dexec.args=URL]
 * </pre>
 */
public final class Hello {
  private Hello() {}

  public static void main(String[] arguments) throws SQLException {
    String url = arguments.length > 0 ? arguments[0] : "jdbc:tacit:mem:hello";
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE IF NOT EXISTS greeting (id SERIAL PRIMARY KEY, words TEXT)");
      sql.execute("INSERT INTO greeting (words) VALUES ('hello from Maven')");
      ResultSet rows = sql.executeQuery("SELECT id, words FROM greeting ORDER BY id");
      while (rows.next()) {
        System.out.println(rows.getInt("id") + " " + rows.getString("words"));
      }
    }
  }
}
