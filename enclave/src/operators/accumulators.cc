#include "operators/accumulators.h"

#include <algorithm>
#include <string>
#include <utility>

#include "operators/ranges.h"
#include "operators/union.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "platform/error.h"

namespace tacit {
namespace {

using Function = AggregateFunction;

constexpr Word kTopWordOfOne = 0x3ff00000;  // As a double.

bool IsCount(Function function) {
  return function == Function::kCountRows || function == Function::kCount;
}

bool Suits(const AggregateCall& call, const Relation& rows) {
  if (call.function != Function::kCountRows && call.column >= rows.columns.size()) return false;
  if (IsCount(call.function)) return call.type.kind == TypeKind::kBigint;
  const Type& argument = rows.columns[call.column].type;
  if (call.function == Function::kCoMoment) {
    return !call.distinct && call.second < rows.columns.size() &&
           argument.kind == TypeKind::kDouble && rows.columns[call.second].type == argument &&
           call.type == argument;
  }
  if (call.function == Function::kBitAnd || call.function == Function::kBitOr) {
    return argument.is_integer() && call.type == argument;
  }
  if (call.function == Function::kSum && argument.is_exact()) {
    return call.type.is_exact() && call.type.scale == argument.scale;
  }
  if (call.function == Function::kSum) return argument.is_float() && call.type == argument;
  return call.type == argument || (call.type.is_text() && argument.is_text());
}

}  // namespace

Accumulators::Accumulators(Context& context, const Relation& shape,
                           std::vector<AggregateCall> calls, bool may_be_empty, size_t all_slots)
    : context_(context),
      shape_(shape),
      most_terms_(std::max(shape.slots(), all_slots)),
      calls_(std::move(calls)) {
  size_t words = 0;
  for (const AggregateCall& call : calls_) {
    RequireWellFormed(Suits(call, shape), "an aggregate does not suit its column");
    if (!IsCount(call.function)) RequireRowFits(words += shape.columns[call.column].words.size());
    const Function function = call.function == Function::kAnyValue ? Function::kMax : call.function;
    Needs needs{Need(function, call.column, function == Function::kCoMoment ? call.second : 0),
                std::nullopt,
                {}};
    if (!IsCount(function) && (may_be_empty || shape.columns[call.column].nullable())) {
      needs.count = Need(Function::kCount, call.column);
    }
    if (function == Function::kSum && call.type.is_float()) {
      needs.extremes = {Need(Function::kMin, call.column), Need(Function::kMax, call.column)};
    }
    needs_.push_back(needs);
  }
}

Plane Accumulators::NullsOf(const Relation& rows, Accumulator accumulator) {
  return accumulator.function == Function::kCountRows ? Plane()
                                                      : rows.columns[accumulator.column].nulls;
}

size_t Accumulators::Need(Function function, size_t column, size_t second) {
  if (function == Function::kCount && !shape_.columns[column].nullable()) {
    function = Function::kCountRows;
  }
  if (function == Function::kCountRows) column = 0;
  for (size_t i = 0; i < accumulators_.size(); ++i) {
    const Accumulator& known = accumulators_[i];
    if (known.function == function && known.column == column && known.second == second) return i;
  }
  accumulators_.push_back({function, column, second});
  return accumulators_.size() - 1;
}

// The flips lead to and from the form in which the wanted extreme is the greatest unsigned number.
Accumulators::Recipe Accumulators::RecipeOf(Accumulator accumulator) const {
  const Function function = accumulator.function;
  const size_t index = accumulator.column;
  if (function == Function::kCountRows) return {Fold::kSum, std::nullopt, {}};
  if (function == Function::kCount) return {Fold::kSum, index, {}};
  if (function == Function::kCoMoment) return {Fold::kMoments, index, {}};
  const Column& column = shape_.columns[index];
  const bool inverted = function == Function::kMin || function == Function::kBitAnd;
  std::vector<Word> flips(column.words.size(), inverted ? kAllOnes : 0);
  if (function == Function::kBitAnd || function == Function::kBitOr)
    return {Fold::kOr, index, flips};
  if (function == Function::kSum) {
    return {column.type.is_float() ? Fold::kFloatSum : Fold::kSum, index, flips};
  }
  if (!column.type.is_text()) flips.front() ^= kTopBit;
  return {Fold::kMax, index, flips};
}

std::vector<Accumulators::Recipe> Accumulators::Recipes() const {
  std::vector<Recipe> recipes;
  recipes.reserve(accumulators_.size());
  for (const Accumulator& accumulator : accumulators_) recipes.push_back(RecipeOf(accumulator));
  return recipes;
}

Planes Accumulators::Oriented(Accumulator accumulator, Planes words) const {
  const std::vector<Word> flips = RecipeOf(accumulator).flips;
  for (size_t i = 0; i < words.size(); ++i) {
    if (flips[i] != 0) words[i] = Apply(context_, WordOp::kXor, words[i], flips[i]);
  }
  return words;
}

Foldable Accumulators::Operand(const Relation& rows, Accumulator accumulator) const {
  if (accumulator.function == Function::kCoMoment) {
    const Plane zero = Plane::Filled(context_.pool(), rows.slots(), 0);
    const Plane one = Plane::Filled(context_.pool(), rows.slots(), kTopWordOfOne);
    const Planes& x = rows.columns[accumulator.column].words;
    const Planes& y = rows.columns[accumulator.second].words;
    return {Fold::kMoments, {one, zero, x[0], x[1], y[0], y[1], zero, zero}};
  }
  return {RecipeOf(accumulator).fold,
          IsCount(accumulator.function)
              ? Planes{Plane::Filled(context_.pool(), rows.slots(), 1)}
              : Oriented(accumulator, rows.columns[accumulator.column].words)};
}

std::vector<Foldable> Accumulators::OfEachRow(const Relation& rows) const {
  std::vector<Foldable> shares;
  for (const Accumulator& accumulator : accumulators_) {
    Foldable share = Operand(rows, accumulator);
    const Plane nulls = NullsOf(rows, accumulator);
    if (nulls || !rows.dense) {
      const Plane counted = nulls ? AndNot(context_, rows.live, nulls) : rows.live;
      for (Plane& word : share.words) word = And(context_, word, counted);
    }
    // A sum of under 2^31 values needs one more word at most, and a count needs none.
    if (share.fold == Fold::kSum && !IsCount(accumulator.function)) {
      share.words = SignExtended(context_, share.words, share.words.size() + 1);
    }
    shares.push_back(std::move(share));
  }
  return shares;
}

std::vector<Foldable> Accumulators::OfEachChunk(const Relation& rows, const Plane& groups,
                                                size_t group_count) const {
  std::vector<Foldable> shares;
  std::vector<size_t> summed;
  std::vector<Planes> terms;
  for (const Accumulator& accumulator : accumulators_) {
    Foldable share = Operand(rows, accumulator);
    const Plane nulls = NullsOf(rows, accumulator);
    if (share.fold == Fold::kSum && !nulls) {
      summed.push_back(shares.size());
      terms.push_back(share.words);
    } else {
      share.words =
          ReduceChunks(context_, share, nulls ? Or(context_, groups, nulls) : groups, group_count);
    }
    shares.push_back(std::move(share));
  }
  const std::vector<Planes> sums = SumChunks(context_, terms, groups, group_count);
  for (size_t i = 0; i < sums.size(); ++i) shares[summed[i]].words = sums[i];
  return shares;
}

Planes Accumulators::FinishSum(const AggregateCall& call, const Planes& total,
                               const Plane& live) const {
  const size_t digits =
      DigitsOf(shape_.columns[call.column].type) + std::to_string(most_terms_).size();
  if (digits >= DigitsOf(call.type)) {
    const Plane outside = OutOfRange(context_, total, call.type);
    context_.faults().Raise(AnyNonzero(context_, And(context_, outside, live)),
                            Fault::kNumberOutOfRange);
  }
  const Planes words = SignExtended(context_, total, call.type.words());
  return From(words, words.size() - call.type.words());
}

void Accumulators::CheckFloatSum(const Type& type, const Needs& needs,
                                 const std::vector<Planes>& totals, const Plane& live) const {
  Plane overflowed = And(context_, live, OutOfRange(context_, totals[needs.value], type));
  for (const size_t extreme : needs.extremes) {
    const Planes input = Oriented(accumulators_[extreme], totals[extreme]);
    overflowed = AndNot(context_, overflowed, OutOfRange(context_, input, type));
  }
  context_.faults().Raise(AnyNonzero(context_, overflowed), Fault::kNumberOutOfRange);
}

std::vector<Column> Accumulators::Finish(const std::vector<Planes>& totals,
                                         const Plane& live) const {
  std::vector<Column> columns;
  for (size_t i = 0; i < calls_.size(); ++i) {
    const AggregateCall& call = calls_[i];
    const Needs& needs = needs_[i];
    Column column{call.type, totals[needs.value], {}};
    if (IsCount(call.function)) {
      column.words = {Plane::Filled(context_.pool(), live.rows(), 0), column.words.back()};
    } else if (call.function == Function::kCoMoment) {
      column.words = From(column.words, column.words.size() - call.type.words());
    } else if (call.function != Function::kSum) {
      column.words = Oriented(accumulators_[needs.value], column.words);
    } else if (call.type.is_exact()) {
      column.words = FinishSum(call, column.words, live);
    } else {
      CheckFloatSum(call.type, needs, totals, live);
    }
    if (needs.count) column.nulls = Apply(context_, WordOp::kEqual, totals[*needs.count].back(), 0);
    columns.push_back(std::move(column));
  }
  return columns;
}

}  // namespace tacit
