#include "operators/accumulators.h"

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

bool IsCount(Function function) {
  return function == Function::kCountRows || function == Function::kCount;
}

bool Suits(const AggregateCall& call, const Relation& rows) {
  if (call.function != Function::kCountRows && call.column >= rows.columns.size()) return false;
  if (IsCount(call.function)) return call.type.kind == TypeKind::kBigint;
  const Type& argument = rows.columns[call.column].type;
  if (call.function == Function::kSum && argument.is_exact()) {
    return call.type.is_exact() && call.type.scale == argument.scale;
  }
  if (call.function == Function::kSum) return argument.is_float() && call.type == argument;
  return call.type == argument || (call.type.is_text() && argument.is_text());
}

}  // namespace

Accumulators::Accumulators(Context& context, const Relation& shape,
                           std::vector<AggregateCall> calls, bool may_be_empty)
    : context_(context), shape_(shape), calls_(std::move(calls)) {
  size_t words = 0;
  for (const AggregateCall& call : calls_) {
    RequireWellFormed(Suits(call, shape), "an aggregate does not suit its column");
    if (!IsCount(call.function)) RequireRowFits(words += shape.columns[call.column].words.size());
    const Function function = call.function == Function::kAnyValue ? Function::kMax : call.function;
    Needs needs{Need(function, call.column), std::nullopt, {}};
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

size_t Accumulators::Need(Function function, size_t column) {
  if (function == Function::kCount && !shape_.columns[column].nullable()) {
    function = Function::kCountRows;
  }
  if (function == Function::kCountRows) column = 0;
  for (size_t i = 0; i < accumulators_.size(); ++i) {
    if (accumulators_[i].function == function && accumulators_[i].column == column) return i;
  }
  accumulators_.push_back({function, column});
  return accumulators_.size() - 1;
}

// To and from the form in which the wanted extreme is the greatest unsigned number.
Planes Accumulators::Oriented(Accumulator extreme, Planes words) const {
  const bool is_signed = !shape_.columns[extreme.column].type.is_text();
  for (size_t i = 0; i < words.size(); ++i) {
    const Word flip =
        (i == 0 && is_signed ? kTopBit : 0) ^ (extreme.function == Function::kMin ? kAllOnes : 0);
    if (flip != 0) words[i] = Apply(context_, WordOp::kXor, words[i], flip);
  }
  return words;
}

Foldable Accumulators::Operand(const Relation& rows, Accumulator accumulator) const {
  if (IsCount(accumulator.function)) {
    return {Fold::kSum, {Plane::Filled(context_.pool(), rows.slots(), 1)}};
  }
  const Column& column = rows.columns[accumulator.column];
  if (accumulator.function != Function::kSum) {
    return {Fold::kMax, Oriented(accumulator, column.words)};
  }
  return {column.type.is_float() ? Fold::kFloatSum : Fold::kSum, column.words};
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
  for (const Accumulator& accumulator : accumulators_) {
    const Foldable operand = Operand(rows, accumulator);
    const Plane nulls = NullsOf(rows, accumulator);
    shares.push_back(
        {operand.fold, ReduceChunks(context_, operand, nulls ? Or(context_, groups, nulls) : groups,
                                    group_count)});
  }
  return shares;
}

Planes Accumulators::FinishSum(const AggregateCall& call, const Planes& total,
                               const Plane& live) const {
  const size_t digits =
      DigitsOf(shape_.columns[call.column].type) + std::to_string(shape_.slots()).size();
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
