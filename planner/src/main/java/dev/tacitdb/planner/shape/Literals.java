package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.StoredPlace;
import dev.tacitdb.planner.syntax.TypeName;
import dev.tacitdb.protocol.SqlType;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.jspecify.annotations.Nullable;

/** Reads the leaves of a parse tree that hold secrets. */
final class Literals {
  private Literals() {}

  /** The secret that a literal or a question mark stands for. Null for any other node. */
  static @Nullable Secret secret(SqlNode node) {
    if (node instanceof SqlDynamicParam argument) {
      return new Secret.Argument(argument.getIndex());
    }
    if (node instanceof SqlLiteral literal) {
      return new Secret.Literal(value(literal), written(literal));
    }
    if (node.getKind() == SqlKind.LITERAL_CHAIN) {
      return new Secret.Literal(
          ((SqlCall) node)
              .getOperandList().stream()
                  .map(part -> String.valueOf(value((SqlLiteral) part)))
                  .collect(Collectors.joining()),
          written(((SqlCall) node).operand(0)));
    }
    return null;
  }

  /** Like {@link #secret}, but also takes a cast of a secret to a type of fixed scale. */
  static @Nullable Secret cell(SqlNode node, Environment environment) {
    if (node.getKind() != SqlKind.CAST) {
      return secret(node);
    }
    Secret source = secret(((SqlCall) node).operand(0));
    TypeName typeName = castType((SqlCall) node);
    if (source == null) {
      return null;
    }
    SqlType type = typeName.resolve();
    return type.equals(TypeName.ANY_NUMERIC)
        ? null
        : new Secret.Converted(source, type, environment);
  }

  /** A dump writes {@code 'month'::text}. */
  static SqlNode withoutCast(SqlNode node) {
    return node.getKind() == SqlKind.CAST ? ((SqlCall) node).operand(0) : node;
  }

  static TypeName castType(SqlCall cast) {
    if (cast.operandCount() == 2
        && cast.operand(1) instanceof SqlDataTypeSpec spec
        && spec.getTypeNameSpec() instanceof TypeName typeName) {
      return typeName;
    }
    throw Refusal.unsupported("A cast to this type");
  }

  /** An integer that is part of the shape, such as an ordinal. Null for any other node. */
  static @Nullable Integer integer(SqlNode node) {
    return node instanceof SqlNumericLiteral number && value(number) instanceof Integer integer
        ? integer
        : null;
  }

  private static @Nullable ZonedDateTime written(SqlNode literal) {
    return literal instanceof SqlCharStringLiteral
            && literal.getParserPosition() instanceof StoredPlace place
        ? place.written()
        : null;
  }

  private static @Nullable Object value(SqlLiteral literal) {
    if (literal instanceof SqlNumericLiteral number) {
      return number(number);
    }
    if (literal instanceof SqlCharStringLiteral) {
      return literal.getValueAs(String.class);
    }
    return switch (literal.getTypeName()) {
      case BOOLEAN, NULL -> literal.getValue();
      default -> throw Refusal.unsupported("A literal of type " + literal.getTypeName());
    };
  }

  /** As in PostgreSQL: the first of INTEGER, BIGINT and DECIMAL that holds it. */
  private static Object number(SqlNumericLiteral literal) {
    BigDecimal number = literal.getValueAs(BigDecimal.class);
    if (!literal.isExact() || number.scale() != 0) {
      return number;
    }
    int bits = number.unscaledValue().bitLength();
    if (bits < Integer.SIZE) {
      return number.intValue();
    }
    if (bits < Long.SIZE) {
      return number.longValue();
    }
    return number;
  }
}
