package dev.tacitdb.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs what is in the examples folder, each in a JVM of its own as a user would. */
class ExamplesTest {
  private static final Path EXAMPLES = Path.of("../examples").toAbsolutePath().normalize();

  @TempDir Path home;

  @Test
  void theClinicPrintsItsRanking() throws Exception {
    assertThat(java(EXAMPLES.resolve("Clinic.java").toString(), "jdbc:tacit:mem:clinic"))
        .endsWith(
            "1. Bruno paid 99.90, last on 2025-03-03\n2. Ada paid 52.50, last on 2025-03-10\n");
  }

  @Test
  void schemaSpyFindsTablesViewsAndTheirRules() throws Exception {
    String database =
        "file:%1$s/db?create=true&keyFile=%1$s/key&trustFile=%1$s/trust".formatted(home);
    try (Connection connection = DriverManager.getConnection("jdbc:tacit:" + database);
        var statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE ward (id SERIAL PRIMARY KEY, beds INT CHECK (beds > 0));
          CREATE TABLE patient (name VARCHAR(30) UNIQUE, ward INT REFERENCES ward ON DELETE CASCADE);
          CREATE VIEW large AS SELECT id FROM ward WHERE beds > 20;
          COMMENT ON TABLE ward IS 'Rooms with beds';
          INSERT INTO ward (beds) VALUES (4), (30)
          """);
    }
    for (String folder : List.of("examples", "driver")) {
      Files.createSymbolicLink(home.resolve(folder), EXAMPLES.resolveSibling(folder));
    }
    List<String> command = manualsCommand("java -jar schemaspy.jar");
    command.set(command.indexOf("-db") + 1, database);
    command.add(0, "org.schemaspy.Main");
    java(command.toArray(String[]::new));
    assertThat(home.resolve("report/tables/ward.html")).content().contains("Rooms with beds");
    Path report;
    try (var files = Files.list(home.resolve("report"))) {
      report = files.filter(file -> file.toString().endsWith(".xml")).findAny().orElseThrow();
    }
    assertThat(report)
        .content()
        .contains(
            "name=\"ward\" numRows=\"2\" remarks=\"Rooms with beds\"",
            "<parent column=\"id\" foreignKey=\"patient_ward_fkey\" implied=\"false\" onDeleteCascade=\"true\"",
            "<index name=\"patient_name_key\" unique=\"true\">",
            "autoUpdated=\"true\"",
            "beds &gt; 0",
            "beds &gt; 20");
  }

  /** The words that follow these in the page about tools, where none is quoted for a space. */
  private static List<String> manualsCommand(String start) throws IOException {
    String page = Files.readString(EXAMPLES.resolveSibling("docs/reference/tools.md"));
    Matcher block = Pattern.compile("(?s)in=ExamplesTest\n" + start + " (.*?)\n```").matcher(page);
    assertThat(block.find()).isTrue();
    return new ArrayList<>(List.of(block.group(1).split("[\\s\\\\]+")));
  }

  private String java(String... arguments) throws Exception {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    Path output = home.resolve("output");
    Process process =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor()).as(Files.readString(output)).isZero();
    } finally {
      process.destroyForcibly();
    }
    return Files.readString(output);
  }
}
