package dev.tacitdb.planner.shape;

import static dev.tacitdb.planner.shape.ExpressionLifter.call;
import static dev.tacitdb.planner.shape.ExpressionLifter.name;
import static dev.tacitdb.planner.shape.ExpressionLifter.slot;
import static dev.tacitdb.planner.shape.ExpressionLifter.text;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.information.InformationSchema;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.planner.syntax.TypeName;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Lifts calls of functions. Some take more from their constants than a slot for each. */
final class FunctionLifter {
  private static final Map<String, String> FACTS =
      Map.of(
          "current_schema", Names.SCHEMA,
          "current_catalog", InformationSchema.DATABASE,
          "current_database", InformationSchema.DATABASE,
          "version", "Tacit, with the SQL of PostgreSQL 15");

  /** The functions that only lifting and binding may call. */
  private static final Pattern INTERNAL = Pattern.compile("condition|counted|omitted|.* .*");

  private final Slots slots;
  private final UnaryOperator<SqlNode> expressions;
  private final GrowthLifter growing;

  FunctionLifter(Slots slots, UnaryOperator<SqlNode> expressions) {
    this.slots = slots;
    this.expressions = expressions;
    this.growing = new GrowthLifter(slots, expressions);
  }

  /** A function that needs no parentheses. Null for any other name. */
  @Nullable SqlNode word(SqlIdentifier word) {
    if (Names.isCurrentUser(word)) {
      return asText(slots.userSlot(word));
    }
    boolean bare = word.isSimple() && !word.isComponentQuoted(0);
    return bare && List.of("current_schema", "current_catalog").contains(word.getSimple())
        ? fact(word, word.getSimple())
        : null;
  }

  SqlNode lift(SqlCall call) {
    String name = name(call);
    List<SqlNode> operands = call.getOperandList();
    checkName(call);
    if (call.getFunctionQuantifier() != null) {
      throw Refusal.unsupported(name + "(DISTINCT ...)");
    }
    if (operands.isEmpty() && FACTS.containsKey(name)) {
      return fact(call, name);
    }
    return switch (name + "/" + operands.size()) {
      case "nextval/1", "currval/1", "setval/2", "setval/3" -> sequenceCall(call);
      case "random/0" -> call("drawn number", slot(slots.slot(call, new Secret.Literal(0)), false));
      case "bool/1", "int2/1", "int4/1", "int8/1", "float4/1", "float8/1", "text/1" ->
          new Opaque(new Meaning.Cast(new TypeName(name, List.of()).resolve()))
              .call(liftAll(operands));
      case "round/2", "trunc/2" -> toPlaces(name, operands);
      default -> Objects.requireNonNullElseGet(growing.lift(call), () -> plain(name, operands));
    };
  }

  private SqlNode plain(String name, List<SqlNode> operands) {
    return Opaque.function(name).call(liftAll(operands));
  }

  private SqlNode fact(SqlNode node, String name) {
    return asText(slots.slot(node, new Secret.Literal(FACTS.get(name))));
  }

  /** Places that are a literal decide the scale of the result's type. */
  private SqlNode toPlaces(String name, List<SqlNode> operands) {
    Integer places = Literals.integer(operands.get(1));
    if (places == null || places > SqlType.MAX_DECIMAL_DIGITS) {
      return plain(name, operands);
    }
    return new Opaque(new Meaning.Round(name, Math.max(places, 0)))
        .call(places < 0 ? plain(name, operands) : expressions.apply(operands.get(0)));
  }

  /** The call takes a slot that it does not use, for the sake of its number. */
  private SqlNode sequenceCall(SqlCall call) {
    SqlNode sequence = Literals.withoutCast(call.operand(0));
    String column = "";
    if (sequence instanceof SqlCall owner
        && name(owner).equals("pg_get_serial_sequence")
        && owner.operandCount() == 2) {
      sequence = owner.operand(0);
      column = text(owner.operand(1), "A column's name");
    }
    String name = Names.inString(text(sequence, "A sequence's name"));
    int number = slots.slot(call.operand(0), new Secret.Literal(null));
    return new Opaque(new Meaning.Sequence(name(call), name, column, number))
        .call(liftAll(call.getOperandList().subList(1, call.operandCount())));
  }

  private List<SqlNode> liftAll(List<SqlNode> nodes) {
    return nodes.stream().map(expressions).toList();
  }

  private static void checkName(SqlCall call) {
    SqlIdentifier name =
        call.getOperator() instanceof SqlFunction function ? function.getSqlIdentifier() : null;
    if (name != null && INTERNAL.matcher(name(call)).matches()) {
      throw new Refusal(SqlState.UNDEFINED_FUNCTION, "There is no function " + name(call));
    }
    if (name != null && !name.isSimple() && !name.names.get(0).equals("pg_catalog")) {
      throw new Refusal(
          name.names.get(0).equals(Names.SCHEMA)
              ? SqlState.UNDEFINED_FUNCTION
              : SqlState.INVALID_SCHEMA_NAME,
          "There is no function " + String.join(".", name.names) + ". All are in pg_catalog");
    }
  }

  private static SqlNode asText(int slot) {
    return new Opaque(new Meaning.Cast(SqlType.TEXT)).call(slot(slot, false));
  }
}
