// Every operator on every type, compiled and run on a few rows of any words.
#include "expressions/evaluate.h"
#include "expressions/family.h"
#include "fuzz/target.h"
#include "support/memory_host.h"

namespace tacit::fuzz {
namespace {

using Kind = TypeKind;

constexpr size_t kRows = 3;
constexpr size_t kMostCalls = 5;
constexpr size_t kMostArguments = 6;

constexpr std::array<Type, 24> kTypes{{{Kind::kBoolean},
                                       {Kind::kSmallint},
                                       {Kind::kInteger},
                                       {Kind::kBigint},
                                       {Kind::kDecimal, 9, 2},
                                       {Kind::kDecimal, 28, 0},
                                       {Kind::kDecimal, 38, 38},
                                       {Kind::kReal},
                                       {Kind::kDouble},
                                       {Kind::kChar, 1},
                                       {Kind::kVarchar, 5},
                                       {Kind::kText},
                                       {Kind::kDate},
                                       {Kind::kTimestamp},
                                       {Kind::kTimestamp, 6},
                                       {Kind::kTime},
                                       {Kind::kTimestamptz},
                                       {Kind::kInterval},
                                       {Kind::kInterval, 3},
                                       {Kind::kInterval, 11},
                                       {Kind::kUuid},
                                       {Kind::kBytea, kMaxTextBytes},
                                       {Kind::kClock},
                                       {Kind::kDecimal, 18, 6}}};

const std::vector<Operator>& Operators() {
  static const std::vector<Operator> kAll = [] {
    constexpr int kPastAll = 1024;
    std::vector<Operator> all;
    for (int number = 0; number < kPastAll; ++number) {
      const auto op = static_cast<Operator>(number);
      if (op <= Operator::kCurrval || expressions::FunctionOf(op) != nullptr) all.push_back(op);
    }
    return all;
  }();
  return kAll;
}

class Trial {
 public:
  explicit Trial(std::string_view input) : choices_(input) {
    machine_.isa = SupportedIsas().at(input.size() % SupportedIsas().size());
  }

  // Gives whether the engine took the last call. Those that it takes are arguments for later ones.
  bool Run() {
    bool taken = false;
    for (size_t i = 0; i < kMostCalls && !choices_.empty(); ++i) {
      Expr call = AnyCall();
      try {
        Context context(machine_);
        const Column result = Evaluate(context, rows_, parameters_, {call}).front();
        const size_t words = result.words.size();
        Require(result.type == call.type && words > 0 &&
                    (call.type.is_text() ? words <= kMaxTextBytes / sizeof(Word)
                                         : words == call.type.words()),
                "a result's words do not suit its type");
        calls_.push_back(std::move(call));
        taken = true;
      } catch (const Error& error) {
        Require(std::string_view(error.state()) != sqlstate::kInternalError, error.what());
        taken = false;
      }
    }
    return taken;
  }

 private:
  Type AnyType() {
    if (choices_.Below(16) != 15) return choices_.Among(kTypes);
    const Type type{choices_.Among(kTypes).kind,
                    static_cast<uint32_t>(choices_.Number() % INT32_MAX),
                    static_cast<uint32_t>(choices_.Below(kMaxDecimalDigits + 1))};
    return type.is_valid() ? type : Type();
  }

  Expr AnyCall() {
    const Operator op = choices_.Among(Operators());
    size_t count = choices_.Below(kMostArguments);
    while (!TakesArguments(op, count)) count = (count + 1) % kMostArguments;
    Expr call{Expr::Kind::kCall, AnyType(), 0, 0, op, {}};
    while (call.arguments.size() < count) call.arguments.push_back(AnyArgument());
    return call;
  }

  Expr AnyArgument() {
    const auto kind = static_cast<Expr::Kind>(choices_.Below(5));
    if (kind == Expr::Kind::kCall && !calls_.empty()) return choices_.Among(calls_);
    const Type type = AnyType();
    if (kind == Expr::Kind::kNull) return {kind, type, 0, 0, {}, {}};
    if (kind == Expr::Kind::kConstant) {
      return {kind, type, 0, static_cast<int64_t>(choices_.Number()), {}, {}};
    }
    const bool is_parameter = kind == Expr::Kind::kParameter;
    Relation& holder = is_parameter ? parameters_ : rows_;
    holder.columns.push_back(AnyColumn(type, holder.slots()));
    return {is_parameter ? kind : Expr::Kind::kColumn, type, holder.columns.size() - 1, 0, {}, {}};
  }

  Column AnyColumn(const Type& type, size_t rows) {
    const size_t words = type.is_text() ? 1 + choices_.Below(20) : type.words();
    const size_t nulls = choices_.Below(3);
    const std::array<Plane, 2> planes{
        Plane::Filled(pool_, rows, static_cast<Word>(choices_.Number())),
        Plane::Filled(pool_, rows, static_cast<Word>(choices_.Number()))};
    Column column{type, Planes(words, planes[0]), {}};
    column.words.back() = planes[1];
    if (nulls != 0) column.nulls = Plane::Filled(pool_, rows, nulls == 1 ? 0 : kAllOnes);
    return column;
  }

  Choices choices_;
  MemoryHost host_;
  PagePool pool_{host_, size_t{64} << 20};
  Workers workers_;
  Machine machine_{host_, pool_, workers_, Isa::kPortable};
  Relation rows_ = DenseRelation(pool_, kRows, {});
  Relation parameters_ = DenseRelation(pool_, 1, {});
  std::vector<Expr> calls_;
};

void RunExpression(std::string_view input) { Trial(input).Run(); }

// For each operator, a call on columns of each type, with a result of that type or a usual one.
Inputs ExpressionSeeds() {
  Inputs seeds;
  for (size_t op = 0; op < Operators().size(); ++op) {
    for (char type = 0; type < static_cast<char>(kTypes.size()); ++type) {
      for (const char result : {type, char{0}, char{2}}) {
        std::string seed{static_cast<char>(op), 0, 0, result};
        std::string column{0, 0, type, 0, 0, 0, 0, 0};
        if (kTypes.at(type).is_text()) column += '\0';
        for (size_t count = 0; !TakesArguments(Operators()[op], count); ++count) seed += column;
        if (type == 0 || Trial(seed).Run()) seeds.push_back(seed);
      }
    }
  }
  return seeds;
}

}  // namespace

std::vector<Target> ExpressionTargets() { return {{"expression", RunExpression, ExpressionSeeds}}; }

}  // namespace tacit::fuzz
