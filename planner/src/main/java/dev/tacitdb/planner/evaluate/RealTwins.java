package dev.tacitdb.planner.evaluate;

import ch.obermuhlner.math.big.BigDecimalMath;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.message.Fault;
import dev.tacitdb.protocol.plan.Operator;
import java.math.BigDecimal;
import java.math.MathContext;
import java.security.SecureRandom;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Roots, powers, logarithms and trigonometry. */
final class RealTwins {
  /** Ten more digits than any result keeps. */
  private static final MathContext DIGITS = new MathContext(48);

  /** No DECIMAL holds e to this power, nor tells its reciprocal from zero. */
  private static final BigDecimal FAR_EXPONENT = BigDecimal.valueOf(100);

  private RealTwins() {}

  static @Nullable Twin of(Operator operator) {
    return switch (operator) {
      case SQRT -> RealTwins::sqrt;
      case EXP -> o -> isExact(o) ? exp(o.exact(0)) : (Object) inRange(Math.exp(o.floating(0)), o);
      case LN ->
          o ->
              isExact(o)
                  ? ln(positive(o, 0).exact(0))
                  : (Object) Math.log(positive(o, 0).floating(0));
      case LOG -> RealTwins::log;
      case POWER -> RealTwins::power;
      case CBRT -> total(Math::cbrt);
      case SIN -> partial(Math::sin);
      case COS -> partial(Math::cos);
      case TAN -> partial(Math::tan);
      case ASIN -> partial(Math::asin);
      case ACOS -> partial(Math::acos);
      case ATAN -> total(Math::atan);
      case ATAN2 -> o -> Math.atan2(o.floating(0), o.floating(1));
      case SINH -> total(Math::sinh);
      case COSH -> total(Math::cosh);
      case TANH -> total(Math::tanh);
      case PI -> o -> Math.PI;
      case RANDOM -> random(new SecureRandom());
      default -> null;
    };
  }

  private static Twin random(SecureRandom source) {
    return o -> source.nextDouble();
  }

  private static Twin total(DoubleUnaryOperator function) {
    return o -> function.applyAsDouble(o.floating(0));
  }

  private static Twin partial(DoubleUnaryOperator function) {
    return o -> {
      double result = function.applyAsDouble(o.floating(0));
      if (Double.isNaN(result) && !Double.isNaN(o.floating(0))) {
        throw Refusal.of(Fault.NUMBER_OUT_OF_RANGE);
      }
      return result;
    };
  }

  private static Object sqrt(Operands o) {
    if (o.floating(0) < 0) {
      throw Refusal.of(ArgumentFault.POWER);
    }
    return isExact(o) ? o.exact(0).sqrt(DIGITS) : (Object) Math.sqrt(o.floating(0));
  }

  /** A double's base is always ten. */
  private static Object log(Operands o) {
    positive(positive(o, 0), 1);
    if (!isExact(o)) {
      return Math.log10(o.floating(1));
    }
    if (o.exact(0).compareTo(BigDecimal.ONE) == 0) {
      throw Refusal.of(Fault.DIVISION_BY_ZERO);
    }
    return ln(o.exact(1)).divide(ln(o.exact(0)), DIGITS);
  }

  private static Object power(Operands o) {
    double x = o.floating(0);
    double y = o.floating(1);
    boolean fractional =
        isExact(o) ? o.exact(1).stripTrailingZeros().scale() > 0 : Math.abs(y % 1) > 0;
    if ((x == 0 && y < 0) || (x < 0 && fractional)) {
      throw Refusal.of(ArgumentFault.POWER);
    }
    if (y == 0 || x == 0) {
      return Math.pow(x, y);
    }
    if (isExact(o)) {
      BigDecimal magnitude = exp(ln(o.exact(0).abs()).multiply(o.exact(1)));
      return x < 0 && o.exact(1).toBigInteger().testBit(0) ? magnitude.negate() : magnitude;
    }
    return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : inRange(Math.pow(x, y), o);
  }

  /** Rounded once more, so that a result that should be a tie is one. */
  private static BigDecimal exp(BigDecimal exponent) {
    BigDecimal near = exponent.min(FAR_EXPONENT).max(FAR_EXPONENT.negate());
    return BigDecimalMath.exp(near, DIGITS).round(new MathContext(DIGITS.getPrecision() - 5));
  }

  private static BigDecimal ln(BigDecimal value) {
    return BigDecimalMath.log(value, DIGITS);
  }

  private static Operands positive(Operands o, int index) {
    if (o.floating(index) <= 0) {
      throw Refusal.of(ArgumentFault.LOGARITHM);
    }
    return o;
  }

  /** Of a function that finite arguments make neither zero nor infinite. */
  private static double inRange(double result, Operands o) {
    boolean finite = Double.isFinite(o.floating(0)) && Double.isFinite(o.floating(o.size() - 1));
    if (finite && (result == 0 || Double.isInfinite(result))) {
      throw Refusal.of(Fault.NUMBER_OUT_OF_RANGE);
    }
    return result;
  }

  private static boolean isExact(Operands o) {
    return o.resultType().kind().isExact();
  }
}
