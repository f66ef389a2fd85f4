package dev.tacitdb.protocol.message;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.TableOptions;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The catalog without its secrets, which are the body, in the order of the components here. A user
 * is sent only their own grants and those of {@code public}.
 */
public record SchemaReply(
    long version,
    int nextId,
    List<TableShape> tables,
    List<SequenceShape> sequences,
    List<NoteShape> notes,
    int grantees,
    List<Integer> granted)
    implements Reply {
  public Catalog withNames(ByteBuffer body) throws SQLException {
    try {
      return read(body.order(ByteOrder.LITTLE_ENDIAN));
    } catch (BufferUnderflowException | IOException e) {
      throw SqlState.PROTOCOL_VIOLATION.exception("The engine's catalog is malformed", e);
    }
  }

  private Catalog read(ByteBuffer body) throws IOException {
    return new Catalog(
        version,
        inTurn(tables, table -> table.withNames(body)),
        inTurn(
            sequences,
            s ->
                new Catalog.Sequence(
                    s.id(), Names.next(body), s.owner(), SchemaSecrets.nextOptions(body))),
        nextId,
        notes(body),
        grants(body));
  }

  private Map<Integer, Note> notes(ByteBuffer body) throws IOException {
    Map<Integer, Note> byId = new TreeMap<>();
    for (NoteShape note : notes) {
      byId.put(note.id(), SchemaSecrets.nextNote(body, note.words()));
    }
    return Collections.unmodifiableMap(byId);
  }

  /** The grantees' names, and then for each thing that has grants a word for each grantee. */
  private List<Catalog.Grant> grants(ByteBuffer body) {
    List<String> users = IntStream.range(0, grantees).mapToObj(user -> Names.next(body)).toList();
    List<Catalog.Grant> grants = new ArrayList<>();
    for (int id : granted) {
      for (String user : users) {
        int privileges = body.getInt();
        if (privileges != 0) {
          grants.add(new Catalog.Grant(id, user, privileges));
        }
      }
    }
    return List.copyOf(grants);
  }

  /** Its own name, each column's and the primary key's come before those of its lists. */
  public record TableShape(
      int id,
      List<ColumnShape> columns,
      List<Integer> primaryKey,
      long slots,
      TableOptions options,
      List<IndexShape> indexes,
      List<FormulaShape> checks,
      List<Rules.Reference> foreignKeys,
      List<DefaultShape> defaults) {
    Catalog.Table withNames(ByteBuffer names) {
      String name = Names.next(names);
      List<Catalog.Column> namedColumns =
          inTurn(
              columns,
              c ->
                  new Catalog.Column(
                      Names.next(names), c.type(), c.nullable(), c.words(), c.encoding()));
      String keyName = Names.next(names);
      List<Catalog.Index> namedIndexes =
          inTurn(
              indexes,
              i -> new Catalog.Index(Names.next(names), i.columns(), i.unique(), i.constraint()));
      var rules =
          new Rules(
              keyName,
              inTurn(
                  checks,
                  check -> new Rules.Check(Names.next(names), check.timed(), check.columns())),
              inTurn(foreignKeys, key -> new Rules.ForeignKey(Names.next(names), key)),
              inTurn(defaults, rule -> rule.withText(names)));
      return new Catalog.Table(
          id, name, namedColumns, primaryKey, slots, options, namedIndexes, rules);
    }
  }

  public record ColumnShape(
      SqlType type,
      boolean nullable,
      int words,
      @JsonSetter(nulls = Nulls.SET) @Nullable Encoding encoding) {}

  public record IndexShape(List<Integer> columns, boolean unique, boolean constraint) {}

  public record FormulaShape(
      boolean timed, int labelWords, List<Integer> sequences, List<Integer> columns) {}

  public record DefaultShape(int column, Rules.Identity identity, FormulaShape value) {
    Rules.Default withText(ByteBuffer names) {
      String text = Names.nextLabel(names, value.labelWords());
      return new Rules.Default(
          column, identity, text, value.timed(), value.sequences(), value.columns());
    }
  }

  /** Its name, then its options. */
  public record SequenceShape(int id, int owner) {}

  public record NoteShape(int id, int words) {}

  private static <S, T> List<T> inTurn(List<S> shapes, Function<S, T> name) {
    List<T> named = new ArrayList<>();
    shapes.forEach(shape -> named.add(name.apply(shape)));
    return List.copyOf(named);
  }
}
