package dev.tacitdb.planner.schema;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a statement has done to the schema so far. */
final class SchemaEdit {
  private final Catalog original;
  private final Environment environment;
  private final Map<Integer, Catalog.Table> tables = new LinkedHashMap<>();
  private final Map<Integer, Catalog.Sequence> sequences = new LinkedHashMap<>();
  private final Map<Integer, Note> notes;
  private int nextId;

  private Catalog.@Nullable Table newTable;
  private final Map<Integer, TableEdit> edits = new TreeMap<>();
  private final Map<Integer, Long> restarts = new HashMap<>();
  private final List<Integer> truncatedTables = new ArrayList<>();
  private final List<Integer> droppedTables = new ArrayList<>();
  private final List<Integer> droppedSequences = new ArrayList<>();
  private final SortedMap<Integer, Note> changedNotes = new TreeMap<>();

  SchemaEdit(Catalog catalog, Environment environment) {
    this.original = catalog;
    this.environment = environment;
    catalog.tables().forEach(table -> tables.put(table.id(), table));
    catalog.sequences().forEach(sequence -> sequences.put(sequence.id(), sequence));
    notes = new TreeMap<>(catalog.notes());
    nextId = catalog.nextId();
  }

  /** As it was before the changes. */
  Catalog original() {
    return original;
  }

  /** As it would be after them. */
  Catalog catalog() {
    List<Catalog.Table> current =
        tables.values().stream()
            .map(table -> edits.containsKey(table.id()) ? edit(table.id()).table() : table)
            .toList();
    return new Catalog(
        original.version(),
        current,
        List.copyOf(sequences.values()),
        nextId,
        new TreeMap<>(notes),
        original.grants());
  }

  Namespace names() {
    return new Namespace(catalog());
  }

  Environment environment() {
    return environment;
  }

  Command command() {
    Catalog after = catalog();
    Protections.requireConsistent(after);
    Generations.requireConsistent(after);
    var changes =
        new SchemaChanges(
            newTable,
            sequences.values().stream()
                .filter(sequence -> sequence.id() >= original.nextId())
                .map(s -> new SchemaChanges.NewSequence(s.name(), s.owner(), s.options()))
                .toList(),
            original.sequences().stream().flatMap(this::alteration).toList(),
            truncatedTables,
            edits.values().stream().map(TableEdit::alteration).toList(),
            changedNotes,
            droppedTables,
            droppedSequences);
    boolean nothing =
        edits.isEmpty()
            && restarts.isEmpty()
            && truncatedTables.isEmpty()
            && after.equals(original);
    return nothing ? new Command.Done() : new Command.ChangeSchema(changes, after);
  }

  TableEdit edit(int table) {
    return edits.computeIfAbsent(
        table, id -> new TableEdit(Objects.requireNonNull(tables.get(id))));
  }

  TableEdit createTable(String name, List<Catalog.Column> columns, List<Integer> primaryKey) {
    var table = new Catalog.Table(newId(), name, columns, primaryKey, 0);
    newTable = table;
    tables.put(table.id(), table);
    return edit(table.id());
  }

  int newId() {
    return nextId++;
  }

  /** A new one, or in place of the one with its id. */
  void put(Catalog.Sequence sequence) {
    sequences.put(sequence.id(), sequence);
  }

  void put(View view) {
    note(view.id(), note -> note.withView(view));
  }

  void restart(int sequence, long value) {
    restarts.put(sequence, value);
  }

  void truncate(int table) {
    truncatedTables.add(table);
  }

  void note(int id, UnaryOperator<Note> change) {
    Note old = notes.getOrDefault(id, Note.EMPTY);
    Note note = change.apply(old);
    if (!note.equals(old)) {
      notes.put(id, note);
      changedNotes.put(id, note);
    }
  }

  void dropTable(int id) {
    tables.remove(id);
    sequences.values().removeIf(sequence -> sequence.owner() == id);
    droppedTables.add(id);
  }

  void dropSequence(int id) {
    sequences.remove(id);
    droppedSequences.add(id);
  }

  void dropView(int id) {
    note(id, note -> Note.EMPTY);
  }

  private Stream<SchemaChanges.AlteredSequence> alteration(Catalog.Sequence old) {
    Catalog.Sequence now = sequences.getOrDefault(old.id(), old);
    Long restart = restarts.get(old.id());
    SchemaChanges.SequenceOptions options =
        now.options().equals(old.options()) ? null : now.options();
    return now.equals(old) && restart == null
        ? Stream.empty()
        : Stream.of(
            new SchemaChanges.AlteredSequence(now.id(), now.name(), now.owner(), options, restart));
  }
}
