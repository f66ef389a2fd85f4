package dev.tacitdb.planner.syntax;

import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.TableOptions;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One of the things that an ALTER does, as it was written. */
public sealed interface Alteration {
  /** Such as OWNER TO, which has nothing to change here. */
  record Nothing() implements Alteration {}

  record Rename(String newName) implements Alteration {}

  record RenameColumn(String name, String newName) implements Alteration {}

  record RenameConstraint(String name, String newName) implements Alteration {}

  record SetSequence(SequenceSettings settings) implements Alteration {}

  record SetOptions(UnaryOperator<TableOptions> change) implements Alteration {}

  record AddConstraint(Constraint constraint) implements Alteration {}

  record ValidateConstraint(String name) implements Alteration {}

  record DropConstraint(String name, boolean ifExists, boolean cascades) implements Alteration {}

  record AddColumn(TableDefinition.Column column, List<Constraint> constraints, boolean ifNotExists)
      implements Alteration {}

  record DropColumn(String column, boolean ifExists, boolean cascades) implements Alteration {}

  record SetType(String column, SqlType type, @Nullable String using) implements Alteration {}

  record SetDefault(String column, TableDefinition.Default value) implements Alteration {}

  record DropDefault(String column) implements Alteration {}

  record DropExpression(String column, boolean ifExists) implements Alteration {}

  /** Null takes it away. */
  record SetEncoding(String column, @Nullable Encoding encoding) implements Alteration {}

  record SetNotNull(String column) implements Alteration {}

  record DropNotNull(String column) implements Alteration {}

  record AddIdentity(String column, TableDefinition.Counter counter) implements Alteration {}

  /** A null identity leaves it as it is. */
  record SetIdentity(String column, Rules.@Nullable Identity identity, SequenceSettings settings)
      implements Alteration {}

  record DropIdentity(String column, boolean ifExists) implements Alteration {}
}
