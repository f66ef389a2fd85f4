package dev.tacitdb.cli.csv;

import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides how each column of a file is read, and where it goes. */
record Fields(Header header, Survey survey, ImportOptions options, Progress progress) {
  List<Field> of(Catalog.Table table) throws IOException {
    List<Catalog.Column> targets = header.match(table);
    List<@Nullable Evidence> evidence = new ArrayList<>();
    var observers = new ArrayList<Survey.Observer>();
    for (int i = 0; i < targets.size(); i++) {
      Evidence column = evidenceFor(header.columns().get(i), targets.get(i).type().kind());
      evidence.add(column);
      observers.add(column != null ? column : cell -> {});
    }
    survey.read(observers);
    List<@Nullable Notation> notations = survey.settle(evidence);
    var fields = new ArrayList<Field>();
    for (int i = 0; i < targets.size(); i++) {
      Catalog.Column to = targets.get(i);
      fields.add(
          new Field(
              header.columns().get(i), to.name(), to.type(), to.nullable(), notations.get(i)));
    }
    noteMissing(table, targets);
    return fields;
  }

  private void noteMissing(Catalog.Table table, List<Catalog.Column> filled) throws BadInput {
    var missing = new ArrayList<String>();
    for (int i = 0; i < table.columns().size(); i++) {
      Catalog.Column column = table.columns().get(i);
      if (filled.contains(column) || table.rules().isGenerated(i)) {
        continue;
      }
      if (!column.nullable() && table.rules().defaultOf(i).isEmpty() && survey.rows() > 0) {
        throw new BadInput(
            header.line(),
            "The file lacks \"%s\", which is NOT NULL and has no default".formatted(column.name()));
      }
      missing.add(column.name());
    }
    if (!missing.isEmpty()) {
      progress.note("Not in the file, so left to their defaults: " + String.join(", ", missing));
    }
  }

  /** For a new table. Types need a second pass, since they follow from the notations. */
  List<Field> inferred(char delimiter) throws IOException {
    List<String> names = header.newNames();
    List<ColumnGuess> guesses =
        header.columns().stream()
            .map(column -> new ColumnGuess(column, options, delimiter))
            .toList();
    survey.read(guesses);
    boolean quotesMarkText = guesses.stream().anyMatch(ColumnGuess::anyUnquoted);
    List<@Nullable Evidence> evidence = new ArrayList<>();
    guesses.forEach(g -> evidence.add(quotesMarkText && g.isAllQuoted() ? null : g.evidence()));
    List<@Nullable Notation> notations = survey.settle(evidence);
    List<TypeGuess> types = notations.stream().map(TypeGuess::new).toList();
    survey.read(types);
    var fields = new ArrayList<Field>();
    for (int i = 0; i < names.size(); i++) {
      FileColumn column = header.columns().get(i);
      SqlType type =
          quotesMarkText && guesses.get(i).isAllQuoted() ? SqlType.TEXT : types.get(i).type();
      boolean isText = type.kind().isText();
      fields.add(new Field(column, names.get(i), type, true, isText ? null : notations.get(i)));
      if (isText) {
        guesses.get(i).oddOneOut().ifPresent(cell -> explainText(column, cell));
      }
    }
    refuseDataAsHeader(fields);
    return fields;
  }

  private @Nullable Evidence evidenceFor(FileColumn column, SqlType.Kind kind) {
    return switch (kind) {
      case DATE, TIMESTAMP, TIMESTAMPTZ -> Evidence.ofDates(column, options);
      default -> kind.isExact() || kind.isFloat() ? Evidence.ofNumbers(column, options) : null;
    };
  }

  private void explainText(FileColumn column, Cell cell) {
    progress.note(
        "The type of %s is TEXT because of %s on line %s. --null can name a missing value."
            .formatted(column, cell.shown(), cell.line()));
  }

  private void refuseDataAsHeader(List<Field> fields) throws BadInput {
    List<Boolean> likeData = new ArrayList<>();
    for (Field field : fields) {
      if (field.notation() != null) {
        likeData.add(field.notation().read(field.source().name()) != null);
      }
    }
    if (options.header == null && !likeData.isEmpty() && !likeData.contains(false)) {
      throw new BadInput(
          header.line(),
          "The first row looks like data. Give --no-header if it is, or else --header");
    }
  }
}
