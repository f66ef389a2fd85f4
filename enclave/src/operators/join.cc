#include "operators/join.h"

#include <algorithm>

#include "expressions/evaluate.h"
#include "operators/keys.h"
#include "operators/lookup.h"
#include "operators/pairs.h"
#include "operators/union.h"
#include "passes/masks.h"
#include "platform/error.h"

namespace tacit {
namespace {

Relation WithColumns(Relation rows, const std::vector<Column>& more) {
  rows.columns.insert(rows.columns.end(), more.begin(), more.end());
  return rows;
}

Relation WithLive(Relation rows, const Plane& live) {
  rows.live = live;
  rows.dense = false;
  return rows;
}

std::vector<Column> AllNull(Context& context, std::vector<Column> shapes, size_t slots) {
  const Plane ones = Plane::Filled(context.pool(), slots, kAllOnes);
  for (Column& column : shapes) {
    column.words.assign(column.words.size(), ones);
    column.nulls = ones;
  }
  return shapes;
}

class Joiner {
 public:
  Joiner(Context& context, const Relation& left, const Relation& right, const Relation& parameters,
         const JoinSpec& spec)
      : context_(context),
        left_(left),
        right_(right),
        carried_(SelectColumns(right, spec.carry)),
        parameters_(parameters),
        spec_(spec),
        only_tests_(spec.kind == JoinKind::kSemi || spec.kind == JoinKind::kAnti ||
                    spec.kind == JoinKind::kMark) {}

  Relation Run() const {
    if (only_tests_ && !spec_.residual) {
      return Tested(Lookup(context_, left_, right_, {spec_.keys, {}, false, spec_.method}).found);
    }
    if (spec_.right_unique && spec_.kind != JoinKind::kFull) return ByLookup();
    if (only_tests_ && spec_.keys.empty()) {
      return Tested(HasPartner(context_, left_, carried_,
                               [&](const Relation& pairs) { return Residual(pairs); }));
    }
    if (spec_.kind == JoinKind::kInner) return Pairs(left_, right_, spec_.carry);
    return ByNumberedPairs();
  }

 private:
  Plane Residual(const Relation& pairs) const {
    return spec_.residual ? EvaluateCondition(context_, pairs, parameters_, *spec_.residual)
                          : pairs.live;
  }

  // The result of a semi, anti or mark join.
  Relation Tested(const Plane& found) const {
    if (spec_.kind == JoinKind::kSemi) return WithLive(left_, found);
    if (spec_.kind == JoinKind::kAnti) return WithLive(left_, AndNot(context_, left_.live, found));
    return WithColumns(left_,
                       {{{TypeKind::kBoolean}, {Apply(context_, WordOp::kAnd, found, 1)}, {}}});
  }

  Relation ByLookup() const {
    Matches matches =
        Lookup(context_, left_, right_, {spec_.keys, spec_.carry, true, spec_.method});
    const Relation pairs = WithLive(WithColumns(left_, matches.carried), matches.found);
    const Plane found = Residual(pairs);
    if (only_tests_) return Tested(found);
    if (spec_.kind == JoinKind::kInner) return WithLive(pairs, found);
    const Plane missing = Apply(context_, WordOp::kXor, found, kAllOnes);
    for (Column& column : matches.carried) {
      column.nulls = column.nullable() ? Or(context_, column.nulls, missing) : missing;
    }
    return WithColumns(left_, matches.carried);
  }

  // The sides may have more columns after their own. The residual does not see those.
  Relation Pairs(const Relation& left, const Relation& right,
                 const std::vector<size_t>& carry) const {
    const PairFilter filter = [&](const Relation& pairs) {
      return Residual(SelectColumns(pairs, OwnColumns(left.columns.size())));
    };
    if (!spec_.keys.empty() || IsListedCrossJoin()) {
      const Relation pairs = PairsByKey(context_, left, right, spec_.keys, carry, spec_.method);
      return WithLive(pairs, filter(pairs));
    }
    const Relation carried = SelectColumns(right, carry);
    return spec_.residual ? FilteredProduct(context_, left, carried, filter)
                          : Product(context_, left, carried);
  }

  // Its pairs are then listed as if all rows had one key. Kept whole, a few filtered tables would
  // multiply their dead slots.
  bool IsListedCrossJoin() const {
    constexpr size_t kWholeSlots = size_t{1} << 14;
    if (spec_.residual) return false;
    const size_t all = left_.slots() * right_.slots();
    const std::optional<Padding>& padding = context_.padding();
    return padding ? padding->JoinSlots(left_.slots(), right_.slots()) < all
                   : all > kWholeSlots && !(left_.dense && right_.dense) &&
                         std::min(left_.slots(), right_.slots()) > 1;
  }

  // Where the left and the carried columns are in pairs whose right part begins at `right_start`.
  std::vector<size_t> OwnColumns(size_t right_start) const {
    std::vector<size_t> columns = ColumnRange(0, left_.columns.size());
    for (size_t i = 0; i < spec_.carry.size(); ++i) columns.push_back(right_start + i);
    return columns;
  }

  Relation Numbered(const Relation& rows) const {
    return WithColumns(rows, {IntegerColumn(RowNumbers(context_, rows.slots()))});
  }

  // The mask of a side's rows whose number is in the given column of a pair.
  Plane InSomePair(const Relation& side, const Relation& pairs, size_t number) const {
    Relation numbers = Numbered(SelectColumns(side, {}));
    numbers.order = {{0}};
    return Lookup(context_, numbers, pairs, {{{0, number}}, {}, false, spec_.method}).found;
  }

  // Pairs carry their rows' numbers, which then tell which rows are in none.
  Relation ByNumberedPairs() const {
    const bool full = spec_.kind == JoinKind::kFull;
    const size_t left_number = left_.columns.size();
    Relation left = Numbered(left_);
    left.order = {{left_number}};
    std::vector<size_t> carry = spec_.carry;
    if (full) carry.push_back(right_.columns.size());
    const Relation pairs = Pairs(left, full ? Numbered(right_) : right_, carry);
    const Plane found = InSomePair(left_, pairs, left_number);
    if (only_tests_) return Tested(found);

    std::vector<Relation> parts = {
        SelectColumns(pairs, OwnColumns(left_number + 1)),
        WithLive(WithColumns(left_, AllNull(context_, carried_.columns, left_.slots())),
                 AndNot(context_, left_.live, found))};
    if (full) {
      const Plane paired = InSomePair(right_, pairs, pairs.columns.size() - 1);
      const Relation alone{AllNull(context_, left_.columns, right_.slots()),
                           AndNot(context_, right_.live, paired),
                           false,
                           {}};
      parts.push_back(WithColumns(alone, carried_.columns));
    }
    return Union(context_, parts);
  }

  Context& context_;
  const Relation& left_;
  const Relation& right_;
  const Relation carried_;
  const Relation& parameters_;
  const JoinSpec& spec_;
  const bool only_tests_;
};

}  // namespace

Relation Join(Context& context, const Relation& left, const Relation& right,
              const Relation& parameters, const JoinSpec& spec) {
  // Refuses a key past a side's own columns, where a row number may be put.
  for (const JoinKey& key : spec.keys) {
    RequireWellFormed(key.left < left.columns.size() && key.right < right.columns.size(),
                      "a join key names no column");
  }
  return Joiner(context, left, right, parameters, spec).Run();
}

}  // namespace tacit
