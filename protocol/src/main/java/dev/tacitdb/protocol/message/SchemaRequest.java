package dev.tacitdb.protocol.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.TableOptions;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plane.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests that change the schema: the public half of {@link SchemaChanges}. The body has the
 * secrets of each part, in the order of the components here.
 */
@JsonSubTypes({
  @JsonSubTypes.Type(value = SchemaRequest.CreateTable.class, name = "createTable"),
  @JsonSubTypes.Type(value = SchemaRequest.DropTables.class, name = "dropTables"),
  @JsonSubTypes.Type(value = SchemaRequest.AlterSchema.class, name = "alterSchema"),
  @JsonSubTypes.Type(value = SchemaRequest.Truncate.class, name = "truncate"),
  @JsonSubTypes.Type(value = SchemaRequest.Reindex.class, name = "reindex")
})
public sealed interface SchemaRequest extends Request {
  /** The body begins with the table's name, then each column's. */
  record CreateTable(
      long schemaVersion,
      boolean autoCommit,
      List<NewColumn> columns,
      List<Integer> primaryKey,
      Changes changes)
      implements SchemaRequest {}

  record NewColumn(SqlType type, boolean nullable, @Nullable Encoding encoding) {}

  record DropTables(long schemaVersion, boolean autoCommit, List<Integer> tables, Changes changes)
      implements SchemaRequest {}

  record AlterSchema(long schemaVersion, boolean autoCommit, Changes changes)
      implements SchemaRequest {}

  /** With no changes it leaves the schema alone, and needs a privilege in place of the owner. */
  record Truncate(
      long schemaVersion, boolean autoCommit, List<Integer> tables, @Nullable Changes changes)
      implements SchemaRequest {}

  /** Builds the trees of a table as it is committed, and changes nothing else. */
  record Reindex(long schemaVersion, boolean autoCommit, int table) implements SchemaRequest {}

  record Changes(
      List<NewSequence> newSequences,
      List<Alteration> alterations,
      List<Integer> droppedSequences,
      List<AlteredSequence> alteredSequences,
      List<SchemaReply.NoteShape> notes) {}

  /** Its name, then each of its options in 64 bits. */
  record NewSequence(int owner) {}

  /** Its name, then any options, then any position. */
  record AlteredSequence(int id, int owner, boolean changesOptions, boolean restarts) {}

  record Rewrite(List<RewrittenColumn> columns, List<Integer> primaryKey) {}

  /** It has one of the last two. */
  record RewrittenColumn(
      SqlType type,
      boolean nullable,
      @Nullable Encoding encoding,
      @Nullable Integer kept,
      @Nullable Formula value) {}

  /** So many names come first. Each index and foreign key has its name. */
  record Alteration(
      int table,
      @Nullable TableOptions options,
      int names,
      @Nullable Rewrite rewrite,
      SchemaChanges.Dropped dropped,
      List<SchemaReply.IndexShape> indexes,
      List<Formula> checks,
      List<Rules.Reference> foreignKeys,
      List<NewDefault> defaults) {}

  /**
   * Its constants, then its label.
   *
   * @param timed whether the first constant stands for the time
   */
  record Formula(Expr expr, Layout constants, boolean timed, int labelWords) {}

  record NewDefault(int column, Rules.Identity identity, Formula value) {}
}
