// An aggregate of plain rows, computed the obvious way.
#pragma once

#include <algorithm>

#include "operators/aggregate.h"
#include "operators/tables.h"

namespace tacit {

inline Value ReferenceCall(const AggregateCall& call, const Rows& group) {
  using Function = AggregateFunction;
  if (call.function == Function::kCountRows) return static_cast<Exact>(group.size());
  Row values;
  for (const Row& row : group) {
    if (!IsNull(row[call.column])) values.push_back(row[call.column]);
  }
  std::sort(values.begin(), values.end());
  if (call.distinct) values.erase(std::unique(values.begin(), values.end()), values.end());
  if (call.function == Function::kCount) return static_cast<Exact>(values.size());
  if (values.empty()) return kNull;
  if (call.function == Function::kMin) return values.front();
  if (call.function == Function::kBitAnd || call.function == Function::kBitOr) {
    Exact bits = std::get<Exact>(values.front());
    for (const Value& value : values) {
      const Exact other = std::get<Exact>(value);
      bits = call.function == Function::kBitAnd ? bits & other : bits | other;
    }
    return bits;
  }
  if (call.function != Function::kSum) return values.back();
  Exact exact = 0;
  double real = 0;
  for (const Value& value : values) {
    if (call.type.is_float()) {
      real += std::get<double>(value);
    } else {
      exact += std::get<Exact>(value);
    }
  }
  return call.type.is_float() ? Value(real) : Value(exact);
}

}  // namespace tacit
