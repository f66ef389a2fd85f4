#include "plain/join.h"

#include <algorithm>

#include "expressions/evaluate.h"
#include "operators/lookup.h"
#include "passes/masks.h"
#include "plain/gather.h"
#include "plain/partners.h"
#include "storage/fold.h"

namespace tacit::plain {
namespace {

// The slots of each pair, in the left side's order.
struct Pairs {
  explicit Pairs(PagePool& pool) : left(pool), right(pool) {}

  void Reserve(size_t count) {
    left.reserve(count);
    right.reserve(count);
  }

  void Add(Word left_slot, Word right_slot) {
    left.push_back(left_slot);
    right.push_back(right_slot);
  }

  Slots left;
  Slots right;
};

// Makes the expression's columns positions in `read`, to which it adds them.
void Renumber(Expr& expr, std::vector<size_t>& read) {
  if (expr.kind == Expr::Kind::kColumn) expr.index = Carry({expr.index}, read).front();
  for (Expr& argument : expr.arguments) Renumber(argument, read);
}

class KeyedJoin {
 public:
  KeyedJoin(Context& context, const Relation& left, const Relation& right, const JoinSpec& spec)
      : context_(context),
        left_(left),
        right_(right),
        carried_(SelectColumns(right, spec.carry)),
        spec_(spec),
        only_tests_(spec.kind == JoinKind::kSemi || spec.kind == JoinKind::kAnti ||
                    spec.kind == JoinKind::kMark) {}

  Relation Run(const Relation& parameters) const {
    Pairs pairs = WithEqualKeys();
    if (spec_.residual) pairs = MeetingResidual(pairs, parameters);
    if (only_tests_) return Tested(MaskOf(context_, left_.slots(), pairs.left));
    if (spec_.kind == JoinKind::kFull) return Full(pairs);
    const bool outer = spec_.kind == JoinKind::kLeft;
    if (outer) pairs = WithLoneLeft(pairs, 0);
    const Relation partners = outer ? GatherOrNull(context_, carried_, pairs.right)
                                    : Gather(context_, carried_, pairs.right);
    Relation joined = WithColumns(Gather(context_, left_, pairs.left), partners.columns);
    joined.order = left_.order;
    return joined;
  }

 private:
  Pairs WithEqualKeys() const {
    const std::vector<Relation> sides = ComparableKeys(context_, left_, right_, spec_.keys);
    const Partners partners(context_, sides[0], sides[1]);
    const size_t most = MostNeeded(partners);
    const auto needed = [&](size_t row) { return std::min(partners.CountOf(row), most); };
    size_t count = 0;
    for (size_t row = 0; row < partners.left_rows(); ++row) count += needed(row);
    Pairs pairs(context_.pool());
    pairs.Reserve(count);
    for (size_t row = 0; row < partners.left_rows(); ++row) {
      for (size_t i = 0; i < needed(row); ++i) {
        pairs.Add(partners.LeftSlot(row), partners.RightSlot(row, i));
      }
    }
    return pairs;
  }

  // Of each row's partners. It checks a right side that is said to be unique.
  size_t MostNeeded(const Partners& partners) const {
    if (only_tests_ && !spec_.residual) return 1;
    if (!spec_.right_unique || spec_.kind == JoinKind::kFull) return kMaxSlots;
    size_t most = 0;
    for (size_t row = 0; row < partners.left_rows(); ++row) {
      most = std::max(most, partners.CountOf(row));
    }
    context_.faults().Raise(SecretCount(1) < SecretCount(most), Fault::kFalseKey);
    return 1;
  }

  // Only the columns that it reads are copied for it.
  Pairs MeetingResidual(const Pairs& pairs, const Relation& parameters) const {
    Expr residual = spec_.residual.value_or(Expr());
    std::vector<size_t> read;
    Renumber(residual, read);
    Relation rows = DenseRelation(context_.pool(), pairs.left.size(), {});
    const size_t own = left_.columns.size();
    for (const size_t column : read) {
      const Relation values =
          column < own ? Gather(context_, SelectColumns(left_, {column}), pairs.left)
                       : Gather(context_, SelectColumns(carried_, {column - own}), pairs.right);
      rows.columns.push_back(values.columns.front());
    }
    const Slots met =
        ExposeSlots(context_, EvaluateCondition(context_, rows, parameters, residual));
    Pairs kept(context_.pool());
    kept.Reserve(met.size());
    for (const Word pair : met) kept.Add(pairs.left[pair], pairs.right[pair]);
    return kept;
  }

  Relation Tested(const Plane& found) const {
    if (spec_.kind == JoinKind::kMark) {
      return WithColumns(left_,
                         {{{TypeKind::kBoolean}, {Apply(context_, WordOp::kAnd, found, 1)}, {}}});
    }
    const bool semi = spec_.kind == JoinKind::kSemi;
    return {left_.columns, semi ? found : AndNot(context_, left_.live, found), false, left_.order};
  }

  Slots Lone(const Relation& side, const Slots& paired) const {
    return ExposeSlots(context_,
                       AndNot(context_, side.live, MaskOf(context_, side.slots(), paired)));
  }

  // Each left row that has no partner is paired with kNoSlot.
  Pairs WithLoneLeft(const Pairs& pairs, size_t room_for_more) const {
    const Slots lone = Lone(left_, pairs.left);
    Pairs all(context_.pool());
    all.Reserve(pairs.left.size() + lone.size() + room_for_more);
    auto next = lone.begin();
    for (size_t i = 0; i < pairs.left.size(); ++i) {
      while (next != lone.end() && *next < pairs.left[i]) all.Add(*next++, kNoSlot);
      all.Add(pairs.left[i], pairs.right[i]);
    }
    while (next != lone.end()) all.Add(*next++, kNoSlot);
    return all;
  }

  Relation Full(const Pairs& pairs) const {
    const Slots lone = Lone(right_, pairs.right);
    Pairs all = WithLoneLeft(pairs, lone.size());
    for (const Word slot : lone) all.Add(kNoSlot, slot);
    return WithColumns(GatherOrNull(context_, left_, all.left),
                       GatherOrNull(context_, carried_, all.right).columns);
  }

  Context& context_;
  const Relation& left_;
  const Relation& right_;
  const Relation carried_;
  const JoinSpec& spec_;
  const bool only_tests_;
};

}  // namespace

Relation Join(Context& context, const Relation& left, const Relation& right,
              const Relation& parameters, const JoinSpec& spec) {
  if (spec.keys.empty()) return tacit::Join(context, left, right, parameters, spec);
  return KeyedJoin(context, left, right, spec).Run(parameters);
}

}  // namespace tacit::plain
