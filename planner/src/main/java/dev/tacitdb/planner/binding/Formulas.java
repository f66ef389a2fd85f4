package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.relational.Algebra;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.shape.Lifter;
import dev.tacitdb.planner.shape.Secret;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.Parser;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;

/** Turns the text of a check or a default into an expression for the engine to store. */
public final class Formulas {
  private final Shape shape;
  private final Typing typing;
  private final Steps steps = new Steps();
  private final Relation result;

  /** It is bound as the one item of a query. */
  private Formulas(Catalog catalog, Environment environment, String query, ZonedDateTime written) {
    Statement.Data statement = Parser.parseStored(query, environment.user(), written);
    if (statement.argumentCount() > 0) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "A CHECK or a DEFAULT cannot have parameters");
    }
    shape = Lifter.lift(statement, environment);
    if (shape.secrets().stream().anyMatch(Secret.User.class::isInstance)) {
      throw Refusal.unsupported("The user's name in a CHECK or a DEFAULT");
    }
    if (shape.secrets().stream().anyMatch(Secret.Setting.class::isInstance)) {
      throw Refusal.unsupported("A setting in a CHECK or a DEFAULT");
    }
    typing = new Typing(shape, List.of());
    var relations = new Relations(steps, typing, new Inputs(steps, shape, List.of()), catalog);
    SqlNode tree = ((Shape.Query) shape.sources().get(0)).tree();
    result = relations.bind(new Algebra(catalog, shape).resolve(tree, /* rowByRow= */ true).rel());
  }

  /** Its label is left empty. */
  public static SchemaChanges.Formula check(
      Catalog catalog,
      Environment environment,
      Catalog.Table table,
      String condition,
      ZonedDateTime written) {
    Formulas formulas = overRows(catalog, environment, table, condition, written);
    SchemaChanges.Formula check = formulas.finish(formulas.typing::condition, "");
    if (Expr.sequences(check.expr()).findAny().isPresent()) {
      throw Refusal.unsupported("A sequence in a CHECK");
    }
    return check;
  }

  public static SchemaChanges.Formula defaultValue(
      Catalog catalog,
      Environment environment,
      Catalog.Column column,
      String text,
      ZonedDateTime written) {
    Formulas formulas = withoutColumns(catalog, environment, text, written);
    SchemaChanges.Formula value =
        formulas.finish(operand -> formulas.typing.assign(operand, column), text);
    return withoutSequenceState(value);
  }

  /** The value that a column of a new type gets from the table's old row. */
  public static SchemaChanges.Formula conversion(
      Catalog catalog,
      Environment environment,
      Catalog.Table table,
      Catalog.Column column,
      String text) {
    Formulas formulas = overRows(catalog, environment, table, text, environment.now());
    return withoutSequenceState(
        formulas.finish(operand -> formulas.typing.assign(operand, column), ""));
  }

  /** The value of a stored generated column. It means the same whenever it is bound. */
  public static SchemaChanges.Formula generation(
      Catalog catalog,
      Environment environment,
      Catalog.Table table,
      Catalog.Column column,
      String text) {
    Formulas formulas =
        overRows(catalog, environment, table, text, written(catalog, environment, table, column));
    SchemaChanges.Formula value =
        formulas.finish(operand -> formulas.typing.assign(operand, column), text);
    if (value.timed() || Expr.isRandom(value.expr()) || Expr.sequences(value.expr()).count() > 0) {
      throw new Refusal(
          SqlState.INVALID_OBJECT_DEFINITION,
          "Generated column \"%s\" cannot depend on the time, the zone, chance or a sequence"
              .formatted(column.name()));
    }
    return value;
  }

  /** Refuses what is no condition on the table's rows. It is not stored. */
  public static void requireCondition(
      Catalog catalog, Environment environment, Catalog.Table table, String text) {
    Formulas formulas = overRows(catalog, environment, table, text, environment.now());
    formulas.typing.condition(formulas.result.columns().get(0));
  }

  public static SchemaChanges.Formula nullOf(SqlType type) {
    return new SchemaChanges.Formula(new Expr.Null(type), Rows.NO_PARAMETERS, false, "");
  }

  /** The ordinals of those that it reads, ascending. */
  public static List<Integer> columnsOf(SchemaChanges.Formula formula) {
    return Expr.terms(formula.expr())
        .filter(Expr.Column.class::isInstance)
        .map(column -> ((Expr.Column) column).index())
        .distinct()
        .sorted()
        .toList();
  }

  /** The default of a column that has a sequence of its own. */
  public static SchemaChanges.Formula counter(Catalog.Sequence sequence, SqlType type) {
    String name = Names.literal(Names.quoted(sequence.name()));
    Expr next = Typing.convert(SequenceCalls.nextValue(sequence.id(), 0), type);
    return new SchemaChanges.Formula(
        next, Rows.NO_PARAMETERS, false, "nextval(" + name + "::regclass)");
  }

  /** When a column's default or expression was written, which gives its literals their meaning. */
  public static ZonedDateTime written(
      Catalog catalog, Environment environment, Catalog.Table table, Catalog.Column column) {
    // A counter has no literal of a time, and so no such note.
    return catalog
        .note(table.id())
        .text(Note.Topic.DEFAULT_WRITTEN, column.name())
        .map(ZonedDateTime::parse)
        .orElseGet(environment::now);
  }

  private static SchemaChanges.Formula withoutSequenceState(SchemaChanges.Formula value) {
    Set<Operator> refused = EnumSet.of(Operator.CURRVAL, Operator.SETVAL);
    if (Expr.terms(value.expr())
        .anyMatch(t -> t instanceof Expr.Call call && refused.contains(call.operator()))) {
      throw Refusal.unsupported("currval, lastval or setval in a DEFAULT or a USING");
    }
    return value;
  }

  private static Formulas overRows(
      Catalog catalog,
      Environment environment,
      Catalog.Table table,
      String text,
      ZonedDateTime written) {
    return new Formulas(
        catalog, environment, "SELECT (" + text + ") FROM " + Names.quoted(table.name()), written);
  }

  private static Formulas withoutColumns(
      Catalog catalog, Environment environment, String text, ZonedDateTime written) {
    try {
      return new Formulas(catalog, environment, "SELECT (" + text + ")", written);
    } catch (RuntimeException failure) {
      if (Refusal.behind(failure).map(Refusal::state).orElse(null) == SqlState.UNDEFINED_COLUMN) {
        throw Refusal.unsupported("A column in a DEFAULT");
      }
      throw failure;
    }
  }

  private SchemaChanges.Formula finish(Function<Operand, Expr> typed, String label) {
    Expr expr = typed.apply(result.columns().get(0));
    List<Step> chain = steps.upTo(result);
    for (int position = chain.size() - 1; position > 0; position--) {
      if (!(chain.get(position) instanceof Step.Project project)) {
        throw new Refusal(
            SqlState.GROUPING_ERROR, "A CHECK or a DEFAULT cannot aggregate rows or query tables");
      }
      expr = Expr.replaced(expr, Expr.Column.class, c -> project.expressions().get(c.index()));
    }
    Expr.terms(expr).forEach(Formulas::requireEngine);
    return new StoredParameters(typing.parameters(), shape).formula(expr, label);
  }

  private static void requireEngine(Expr term) {
    if (term instanceof Expr.Call call && call.operator().isDriverOnly()) {
      throw Refusal.unsupported(
          call.operator()
              + ", which only the driver can compute, in a CHECK, a DEFAULT, a USING or a generated column");
    }
  }
}
