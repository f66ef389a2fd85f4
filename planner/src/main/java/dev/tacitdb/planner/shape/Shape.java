package dev.tacitdb.planner.shape;

import static org.apache.calcite.sql.parser.SqlParserPos.ZERO;

import dev.tacitdb.planner.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * A query or a write, with its secrets taken out of its tree.
 *
 * @param sources the rows that go to the target. Only an INSERT can have several
 * @param secrets by slot
 */
public record Shape(
    Target target, List<Source> sources, List<Secret> secrets, List<ValuesList> valuesLists) {
  /** The made-up schema whose tables are the VALUES lists, named by their positions. */
  public static final String VALUES_SCHEMA = "\0values";

  /** The made-up schema whose tables show their hidden row ids. */
  public static final String TARGET_SCHEMA = "\0target";

  /** What becomes of the rows. */
  public sealed interface Target {
    Locks locks();
  }

  /**
   * The tables that a statement locks by name.
   *
   * @param isStatement whether it is LOCK TABLE, and so does nothing else
   */
  public record Locks(List<String> tables, boolean waits, boolean isStatement) {
    static final Locks NONE = new Locks(List.of(), true, false);
  }

  public record Reply(Locks locks) implements Target {
    public Reply() {
      this(Locks.NONE);
    }
  }

  /** A target that is a table. */
  public sealed interface Write extends Target {
    String table();

    Returning returning();
  }

  /** Names no columns if the statement does not. */
  public record Insert(
      String table,
      List<String> columns,
      Statement.Overriding overriding,
      @Nullable Conflict conflict,
      @Nullable InsertSubqueries subqueries,
      Returning returning,
      Locks locks)
      implements Write {}

  /**
   * Its source gives each old row with its row id, then a value for each of the columns, and then
   * what RETURNING needs.
   */
  public record Update(String table, List<String> columns, Returning returning, Locks locks)
      implements Write {}

  /** Its source gives each row with its row id, and then what RETURNING needs. */
  public record Delete(String table, Returning returning, Locks locks) implements Write {}

  /** Rows for the target. */
  public sealed interface Source {}

  /** Calcite rewrites the tree as it validates it, so a shape can be bound only once. */
  public record Query(SqlNode tree) implements Source {}

  /**
   * One of the VALUES lists, inserted as it stands.
   *
   * @param defaults the places where all of its rows say DEFAULT, which the list leaves out
   */
  public record Data(int list, List<Integer> defaults) implements Source {}

  /** The slot that holds the time. */
  public int clock() {
    return IntStream.range(0, secrets.size())
        .filter(slot -> secrets.get(slot) instanceof Secret.Clock)
        .findAny()
        .orElseThrow();
  }

  public boolean givesRows() {
    return target instanceof Write write
        ? !write.returning().items().isEmpty()
        : !target.locks().isStatement();
  }

  /** Whether it is an INSERT of plain values, so that a batch of it can run as one statement. */
  public boolean isSetOriented() {
    if (!(target instanceof Insert insert && sources.size() == 1 && sources.get(0) instanceof Data)
        || insert.subqueries() != null
        || secrets.stream().anyMatch(Secret::readsArguments)) {
      return false;
    }
    Conflict conflict = insert.conflict();
    // Returned rows would not tell which entries were skipped.
    return conflict == null
        || (valuesLists.get(0).rows().size() == 1
            && conflict.needsOnlyLastUpdate()
            && !(givesRows() && conflict.maySkip()));
  }

  /** Equal for statements that differ in nothing but their secrets. */
  public String key() {
    List<Source> all = new ArrayList<>(sources);
    all.add(new Query(clauses()));
    return ShapeKey.of(new Shape(target, all, secrets, valuesLists));
  }

  /** As a tree, for the key. */
  private SqlNode clauses() {
    Locks locks = target.locks();
    var tree =
        SqlNodeList.of(words(locks.tables()), flag(locks.waits()), flag(locks.isStatement()));
    if (target instanceof Write write) {
      tree.add(words(List.of(write.returning().alias())));
      tree.add(new SqlNodeList(write.returning().items(), ZERO));
    }
    if (target instanceof Insert insert && insert.conflict() != null) {
      Conflict conflict = insert.conflict();
      tree.add(words(conflict.arbiter().columns()));
      tree.add(words(Stream.ofNullable(conflict.arbiter().constraint()).toList()));
      tree.add(words(conflict.columns()));
      tree.add(new SqlNodeList(conflict.values(), ZERO));
      tree.add(conflict.condition());
      tree.add(flag(isSetOriented()));
    }
    if (target instanceof Insert insert && insert.subqueries() != null) {
      tree.add(insert.subqueries().tree());
    }
    return tree;
  }

  private static SqlNode words(List<String> words) {
    return new SqlIdentifier(words, ZERO);
  }

  private static SqlNode flag(boolean value) {
    return SqlLiteral.createBoolean(value, ZERO);
  }
}
