package dev.tacitdb.cli.csv;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.cli.console.Printable;
import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.jdbc.TacitConnection;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Loads a file into a table in one transaction, which closing the connection undoes.
 *
 * @param padded whether the connection's mode forbids a search that shows the host a row's position
 */
public record Importer(
    Connection connection,
    boolean padded,
    ImportOptions options,
    PrintWriter out,
    Progress progress) {
  /** The file must be one that can be read several times. */
  public void run(Path path, String table) throws IOException, SQLException {
    if (options.findRow && padded) {
      throw SqlState.INVALID_PARAMETER_VALUE.exception(
          "--find-row shows the host a row's position, which padded mode forbids");
    }
    try {
      var file = new CsvFile(path, options);
      Catalog catalog = connection.unwrap(TacitConnection.class).catalog();
      connection.setAutoCommit(false);
      long rows = options.create ? create(file, table, catalog) : append(file, table, catalog);
      progress.pause();
      out.println("Imported " + Printable.count(rows, "row") + ".");
    } catch (CharacterCodingException e) {
      throw new IOException(
          "The file is not in %s. Name its encoding with --encoding, such as windows-1252 or UTF-16. If it is a workbook, such as .xlsx, save it as CSV"
              .formatted(options.encoding),
          e);
    }
  }

  private long create(CsvFile file, String table, Catalog catalog)
      throws IOException, SQLException {
    if (catalog.table(table).isPresent()) {
      throw SqlState.DUPLICATE_TABLE.exception(
          "Table \"" + table + "\" exists. Leave out --create to add to it");
    }
    var header = new Header(file, options, null);
    var survey = new Survey(file, header, options, progress);
    List<Field> fields = new Fields(header, survey, options, progress).inferred(file.delimiter());
    long batchRows = check(new Preflight(file, options, fields, List.of()), survey);
    String definition =
        fields.stream()
            .map(field -> "\n  " + Names.quoted(field.name()) + " " + field.type())
            .collect(joining(",", "CREATE TABLE " + Names.quoted(table) + " (", ");"));
    try (Statement statement = connection.createStatement()) {
      statement.execute(definition);
    }
    load(new Loader(connection, file, options, table, fields, List.of(), batchRows), survey);
    progress.pause();
    definition.lines().map(Printable::of).forEach(out::println);
    return survey.rows();
  }

  private long append(CsvFile file, String name, Catalog catalog) throws IOException, SQLException {
    Catalog.Table table =
        catalog
            .table(name)
            .orElseThrow(
                () ->
                    SqlState.UNDEFINED_TABLE.exception(
                        "There is no table \"" + name + "\". Give --create to make it"));
    var header = new Header(file, options, table);
    var survey = new Survey(file, header, options, progress);
    List<Field> fields = new Fields(header, survey, options, progress).of(table);
    List<String> selfReferences =
        table.rules().foreignKeys().stream()
            .filter(key -> key.reference().parent() == table.id())
            .map(Rules.ForeignKey::name)
            .toList();
    List<UniqueKey> keys = UniqueKey.of(table, fields, file, options, survey.rows());
    long batchRows = check(new Preflight(file, options, fields, keys), survey);
    var loader = new Loader(connection, file, options, name, fields, selfReferences, batchRows);
    try {
      load(loader, survey);
    } catch (SQLException failure) {
      if (!BreachSearch.isBreach(failure) || padded) {
        throw failure;
      }
      if (!options.findRow) {
        throw new SQLException(
            failure.getMessage()
                + ". --find-row names the line, and shows the host the row's position",
            failure.getSQLState(),
            failure);
      }
      connection.rollback();
      new BreachSearch(loader, progress).blameOneOf(survey.rows());
      throw failure;
    }
    return survey.rows();
  }

  private long check(Preflight preflight, Survey survey) throws IOException {
    survey.report();
    progress.begin("Checking", "row", survey.rows());
    return preflight.check(progress);
  }

  private void load(Loader loader, Survey survey) throws IOException, SQLException {
    progress.begin("Importing", "row", survey.rows());
    loader.load(0, survey.rows(), progress);
    connection.commit();
  }
}
