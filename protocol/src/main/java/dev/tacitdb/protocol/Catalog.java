package dev.tacitdb.protocol;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The schema as one session sees it. It holds names, so it never goes to the server's JVM.
 *
 * @param version identifies the schema. It is compared for equality only
 * @param nextId the id that the next table, view or sequence will get
 * @param notes by the id of what each is about
 * @param grants all of them for the owner, and for a user their own and those of PUBLIC
 */
public record Catalog(
    long version,
    List<Table> tables,
    List<Sequence> sequences,
    int nextId,
    Map<Integer, Note> notes,
    List<Grant> grants) {
  /** The longest name, in bytes of UTF-8. */
  public static final int MAX_NAME_BYTES = 63;

  public Catalog(long version, List<Table> tables) {
    this(
        version,
        tables,
        List.of(),
        1 + tables.stream().mapToInt(Table::id).max().orElse(0),
        Map.of(),
        List.of());
  }

  /** A table or a view. */
  public sealed interface Relation permits Table, View {
    int id();

    String name();

    List<Column> columns();

    default List<String> columnNames() {
      return columns().stream().map(Column::name).toList();
    }
  }

  /**
   * A stored table, kept in the order of its key.
   *
   * @param primaryKey column ordinals. If there are none, the key is a hidden BIGINT row id whose
   *     ordinal is {@code columns.size()}
   * @param slots the public bound on the table's rows
   * @param indexes besides that of the primary key
   */
  public record Table(
      int id,
      String name,
      List<Column> columns,
      List<Integer> primaryKey,
      long slots,
      TableOptions options,
      List<Index> indexes,
      Rules rules)
      implements Relation {
    public Table(int id, String name, List<Column> columns, List<Integer> primaryKey, long slots) {
      this(id, name, columns, primaryKey, slots, TableOptions.DEFAULT, List.of(), Rules.NONE);
    }

    public Storage storage() {
      return options.storage();
    }

    /** The ordinals of the key that identifies and orders rows, be it declared or hidden. */
    public List<Integer> storageKey() {
      return primaryKey.isEmpty() ? List.of(columns.size()) : primaryKey;
    }

    /** Of a declared column, or of the hidden row id. */
    public SqlType typeAt(int ordinal) {
      return ordinal < columns.size() ? columns.get(ordinal).type() : SqlType.BIGINT;
    }

    public Optional<Encoding> encodingAt(int ordinal) {
      return Optional.ofNullable(ordinal < columns.size() ? columns.get(ordinal).encoding() : null);
    }

    /** Whether its encoding hides anything, or that of a column from which it is generated. */
    public boolean isVeiled(int ordinal) {
      Stream<Integer> inputs = rules.defaultOf(ordinal).stream().flatMap(d -> d.inputs().stream());
      return Stream.concat(Stream.of(ordinal), inputs)
          .anyMatch(column -> encodingAt(column).filter(Encoding::hidesAnything).isPresent());
    }

    /** The names of all but its generated columns. */
    public List<String> writableColumns() {
      return columnNames(
          IntStream.range(0, columns.size())
              .filter(ordinal -> !rules.isGenerated(ordinal))
              .boxed()
              .toList());
    }

    public List<String> columnNames(List<Integer> ordinals) {
      return ordinals.stream().map(ordinal -> columns.get(ordinal).name()).toList();
    }

    /** Its indexes, after that of its primary key if it has one. */
    public List<Index> allIndexes() {
      var primary = new Index(rules.keyName(), primaryKey, true, true);
      return Stream.concat(
              Stream.of(primary).filter(key -> !primaryKey.isEmpty()), indexes.stream())
          .toList();
    }

    /** Those of its primary key, unique keys, checks and foreign keys. */
    public List<String> constraintNames() {
      return Stream.of(
              allIndexes().stream().filter(Index::constraint).map(Index::name),
              rules.checks().stream().map(Rules.Check::name),
              rules.foreignKeys().stream().map(Rules.ForeignKey::name))
          .flatMap(names -> names)
          .toList();
    }

    public List<String> indexNames() {
      return allIndexes().stream().map(Index::name).toList();
    }

    /** The first primary or unique key that has just these columns, in any order. */
    public Optional<Index> uniqueKey(List<Integer> ordinals) {
      Set<Integer> wanted = Set.copyOf(ordinals);
      return allIndexes().stream()
          .filter(index -> index.unique() && wanted.equals(Set.copyOf(index.columns())))
          .findFirst();
    }

    public Table withSlots(long newSlots) {
      return new Table(id, name, columns, primaryKey, newSlots, options, indexes, rules);
    }
  }

  /**
   * A declared column.
   *
   * @param words the 32-bit words that each stored value takes now. For text this grows
   */
  public record Column(
      String name,
      SqlType type,
      boolean nullable,
      int words,
      @JsonSetter(nulls = Nulls.SET) @Nullable Encoding encoding) {
    public Column(String name, SqlType type, boolean nullable, int words) {
      this(name, type, nullable, words, null);
    }

    public Column withName(String newName) {
      return new Column(newName, type, nullable, words, encoding);
    }

    public Column withEncoding(@Nullable Encoding newEncoding) {
      return new Column(name, type, nullable, words, newEncoding);
    }
  }

  /** Whether a table's keys get indexes: by use, never or always. */
  public enum Storage {
    AUTO,
    LINEAR,
    INDEXED
  }

  /**
   * A secondary key.
   *
   * @param unique among the rows that have no NULL in it
   * @param constraint whether it was declared as a UNIQUE constraint
   */
  public record Index(String name, List<Integer> columns, boolean unique, boolean constraint) {
    public Index(String name, List<Integer> columns, boolean unique) {
      this(name, columns, unique, false);
    }
  }

  /**
   * A counter that nextval draws from.
   *
   * @param owner the table with which it is dropped, or {@link #NO_OWNER}
   */
  public record Sequence(int id, String name, int owner, SchemaChanges.SequenceOptions options) {
    public static final int NO_OWNER = 0;
  }

  /** The privileges, as the protocol's bits, that a user has on a table, a view or a sequence. */
  public record Grant(int id, String user, int privileges) {}

  public Optional<Table> table(String name) {
    return tables.stream().filter(table -> table.name().equals(name)).findFirst();
  }

  public Table table(int id) {
    for (Table table : tables) {
      if (table.id() == id) {
        return table;
      }
    }
    throw new NoSuchElementException("No table has the id " + id);
  }

  public Optional<Sequence> sequence(String name) {
    return sequences.stream().filter(sequence -> sequence.name().equals(name)).findFirst();
  }

  public Sequence sequence(int id) {
    return sequences.stream().filter(sequence -> sequence.id() == id).findFirst().orElseThrow();
  }

  /** Those that are dropped with a column. */
  public List<Sequence> sequencesOf(Table table, int column) {
    Optional<String> name = Optional.of(table.columns().get(column).name());
    return sequences.stream()
        .filter(
            s ->
                s.owner() == table.id() && note(s.id()).text(Note.Topic.OWNING_COLUMN).equals(name))
        .toList();
  }

  public SqlType typeOf(Sequence sequence) {
    return note(sequence.id())
        .text(Note.Topic.SEQUENCE_TYPE)
        .map(kind -> kind.equals(SqlType.Kind.INTEGER.name()) ? SqlType.INTEGER : SqlType.SMALLINT)
        .orElse(SqlType.BIGINT);
  }

  public Note note(int id) {
    return notes.getOrDefault(id, Note.EMPTY);
  }

  public List<View> views() {
    return notes.values().stream().flatMap(note -> Stream.ofNullable(note.view())).toList();
  }

  public Optional<View> view(String name) {
    return views().stream().filter(view -> view.name().equals(name)).findFirst();
  }

  public List<Relation> relations() {
    return Stream.<Relation>concat(tables.stream(), views().stream()).toList();
  }

  public Optional<Relation> relation(String name) {
    return table(name).map(Relation.class::cast).or(() -> view(name));
  }

  public Catalog withTables(List<Table> newTables) {
    return new Catalog(version, newTables, sequences, nextId, notes, grants);
  }
}
