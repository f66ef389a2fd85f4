#include "operators/join.h"

#include "expressions/evaluate.h"
#include "operators/keys.h"
#include "operators/lookup.h"
#include "operators/pairs.h"
#include "operators/union.h"
#include "passes/masks.h"
#include "platform/error.h"

namespace tacit {
namespace {

// The result of a semi, anti or mark join.
Relation Tested(Context& context, const Relation& left, const Plane& found, JoinKind kind) {
  if (kind == JoinKind::kSemi) return WithLive(left, found);
  if (kind == JoinKind::kAnti) return WithLive(left, AndNot(context, left.live, found));
  return WithColumns(left, {{{TypeKind::kBoolean}, {Apply(context, WordOp::kAnd, found, 1)}, {}}});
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
        spec_(spec) {}

  Relation Run() const {
    if (spec_.is_lookup()) {
      return JoinMatched(context_, left_, Lookup(context_, left_, right_, LookupOf(spec_)),
                         parameters_, spec_);
    }
    if (spec_.only_tests() && spec_.keys.empty()) {
      const PairFilter filter = [&](const Relation& pairs) { return Residual(pairs); };
      return Tested(context_, left_, HasPartner(context_, left_, carried_, filter), spec_.kind);
    }
    if (spec_.kind == JoinKind::kInner) return Pairs(left_, right_, spec_.carry);
    return ByNumberedPairs();
  }

 private:
  Plane Residual(const Relation& pairs) const {
    return spec_.residual ? EvaluateCondition(context_, pairs, parameters_, *spec_.residual)
                          : pairs.live;
  }

  // The sides may have more columns after their own. The residual does not see those.
  Relation Pairs(const Relation& left, const Relation& right,
                 const std::vector<size_t>& carry) const {
    const PairFilter filter = [&](const Relation& pairs) {
      return Residual(SelectColumns(pairs, OwnColumns(left.columns.size())));
    };
    if (!spec_.keys.empty() || (!spec_.residual && IsListedProduct(context_, left_, right_))) {
      const Relation pairs = PairsByKey(context_, left, right, spec_.keys, carry, spec_.method);
      return WithLive(pairs, filter(pairs));
    }
    const Relation carried = SelectColumns(right, carry);
    return spec_.residual ? FilteredProduct(context_, left, carried, filter)
                          : Product(context_, left, carried);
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
    if (spec_.only_tests()) return Tested(context_, left_, found, spec_.kind);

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
};

}  // namespace

std::vector<Column> AllNull(Context& context, std::vector<Column> shapes, size_t slots) {
  const Plane ones = Plane::Filled(context.pool(), slots, kAllOnes);
  for (Column& column : shapes) {
    column.words.assign(column.words.size(), ones);
    column.nulls = ones;
  }
  return shapes;
}

void RequireKeysExist(const Relation& left, const Relation& right, const JoinSpec& spec) {
  for (const JoinKey& key : spec.keys) {
    RequireWellFormed(key.left < left.columns.size() && key.right < right.columns.size(),
                      "a join key names no column");
  }
}

std::vector<size_t> KeysThenCarried(const std::vector<JoinKey>& keys,
                                    const std::vector<size_t>& carry) {
  std::vector<size_t> columns;
  columns.reserve(keys.size() + carry.size());
  for (const JoinKey& key : keys) columns.push_back(key.right);
  columns.insert(columns.end(), carry.begin(), carry.end());
  return columns;
}

LookupSpec LookupOf(const JoinSpec& spec) {
  if (spec.only_tests() && !spec.residual) return {spec.keys, {}, false, spec.method};
  return {spec.keys, spec.carry, true, spec.method};
}

Relation JoinMatched(Context& context, const Relation& left, Matches matches,
                     const Relation& parameters, const JoinSpec& spec) {
  const Relation pairs = WithLive(WithColumns(left, matches.carried), matches.found);
  const Plane found =
      spec.residual ? EvaluateCondition(context, pairs, parameters, *spec.residual) : pairs.live;
  if (spec.only_tests()) return Tested(context, left, found, spec.kind);
  if (spec.kind == JoinKind::kInner) return WithLive(pairs, found);
  const Plane missing = Apply(context, WordOp::kXor, found, kAllOnes);
  for (Column& column : matches.carried) {
    column.nulls = column.nullable() ? Or(context, column.nulls, missing) : missing;
  }
  return WithColumns(left, matches.carried);
}

Relation Join(Context& context, const Relation& left, const Relation& right,
              const Relation& parameters, const JoinSpec& spec) {
  RequireKeysExist(left, right, spec);
  return Joiner(context, left, right, parameters, spec).Run();
}

}  // namespace tacit
