#include "expressions/family.h"

#include <iterator>

#include "expressions/exact.h"
#include "expressions/text.h"
#include "platform/error.h"

namespace tacit::expressions {
namespace {

constexpr size_t kFirst = static_cast<size_t>(Operator::kFirstOfFamilies);
constexpr size_t kPlacesInFamily = 64;

// A function is stored by its family's place and its own, so add to either only at the end.
constexpr const Family& (*kFamilies[])() = {ControlFunctions, DatetimeFunctions, CharacterFunctions,
                                            SearchFunctions,  ExactFunctions,    RealFunctions};

}  // namespace

void RequireTypes(bool fit) { RequireWellFormed(fit, "an operator does not take these types"); }

const Wires& Invocation::Text(size_t argument) const {
  RequireTypes(arguments[argument].type.is_text());
  return arguments[argument].words;
}

Number Invocation::Integer(size_t argument) const {
  RequireTypes(arguments[argument].type.is_integer());
  return NumberOf(arguments[argument]);
}

int64_t Invocation::Constant(size_t argument) const {
  RequireTypes(call.arguments[argument].kind == Expr::Kind::kConstant);
  return call.arguments[argument].value;
}

Value Invocation::IntegerResult(const Number& number) const {
  RequireTypes(call.type.is_exact());
  return FitExact(branch, Exact(number), call.type);
}

Value Invocation::TextResult(const Wires& text) const {
  RequireTypes(call.type.is_text());
  return FitText(branch, TextValue(text), call.type, false);
}

std::optional<Operator> FunctionNamed(std::string_view name) {
  for (size_t family = 0; family < std::size(kFamilies); ++family) {
    const Family& functions = kFamilies[family]();
    for (size_t place = 0; place < functions.size(); ++place) {
      if (functions[place].name != name) continue;
      return static_cast<Operator>(kFirst + family * kPlacesInFamily + place);
    }
  }
  return std::nullopt;
}

const Function* FunctionOf(Operator op) {
  if (op < Operator::kFirstOfFamilies) return nullptr;
  const size_t number = static_cast<size_t>(op) - kFirst;
  if (number / kPlacesInFamily >= std::size(kFamilies)) return nullptr;
  const Family& functions = kFamilies[number / kPlacesInFamily]();
  const size_t place = number % kPlacesInFamily;
  return place < functions.size() ? &functions[place] : nullptr;
}

}  // namespace tacit::expressions
