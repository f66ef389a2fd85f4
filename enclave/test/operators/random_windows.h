// Window functions with every kind of frame, and tables for them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "operators/tables.h"
#include "operators/window.h"

namespace tacit {

// The columns of every table here. The last four hold a frame's offsets and its edges' values.
enum : size_t { kPart, kKey, kNumber, kWord, kFloat, kDistance, kStart, kEnd, kFrom, kTo, kWidth };

struct RandomWindows {
  using Function = WindowFunction;

  // Its calls take the functions in turn.
  WindowSpec Spec(size_t calls) {
    WindowSpec spec{{kPart}, {{kKey, random.OneIn(2), random.OneIn(2)}}, {}};
    for (size_t i = 0; i < calls; ++i) {
      spec.calls.push_back(RandomCall(
          static_cast<Function>(next_function++ % static_cast<size_t>(Function::kCoMoment))));
    }
    return spec;
  }

  Rows Table(size_t count) {
    const auto offset = [&] {
      return random.OneIn(8) ? Exact{INT64_MAX} : static_cast<Exact>(random.Below(4));
    };
    const Exact start = offset();
    const Exact end = offset();
    const Exact from = static_cast<Exact>(random.Below(5)) - 3;
    const Exact to = static_cast<Exact>(random.Below(5)) - 1;
    Rows rows = RandomTable(random, shapes, count);
    for (Row& row : rows) {
      if (!IsNull(row[kPart])) row[kPart] = static_cast<Exact>(random.Below(1 + count / 12));
      if (IsNull(row[kPart]) && count > 100) row[kPart] = static_cast<Exact>(random.Below(count));
      const auto moved = [&](Exact by) {
        return IsNull(row[kKey]) ? kNull : Value(std::get<Exact>(row[kKey]) + by);
      };
      row[kStart] = start;
      row[kEnd] = end;
      row[kFrom] = moved(from);
      row[kTo] = moved(to);
    }
    return rows;
  }

  static FrameBound Bound(FrameUnit unit, FrameEdge edge, size_t offset, size_t value) {
    if (edge == FrameEdge::kUnbounded || edge == FrameEdge::kCurrent) return {edge};
    return {edge,
            unit == FrameUnit::kRange ? std::vector<size_t>{kKey, value} : std::vector{offset}};
  }

  WindowCall RandomCall(Function function) {
    const auto unit = static_cast<FrameUnit>(random.Below(3));
    const auto edge = [&] { return static_cast<FrameEdge>(random.Below(4)); };
    const auto exclusion = static_cast<FrameExclusion>(random.OneIn(2) ? 0 : random.Below(4));
    WindowCall call{
        function,
        {kNumber + random.Below(3)},
        {unit, Bound(unit, edge(), kStart, kFrom), Bound(unit, edge(), kEnd, kTo), exclusion},
        kBigint};
    const bool adds = function == Function::kSum;
    if (function >= Function::kBitAnd || (adds && call.arguments[0] == kWord))
      call.arguments = {kNumber};
    const bool counts = function <= Function::kDenseRank || function == Function::kCountRows ||
                        function == Function::kCount;
    if (!counts && !(adds && call.arguments[0] == kNumber))
      call.type = shapes[call.arguments[0]].type;
    if (function >= Function::kLag && function <= Function::kNthValue && random.OneIn(2)) {
      call.arguments.push_back(kDistance);
    }
    return call;
  }

  Seeded& random;
  size_t next_function = 0;
  const Shapes shapes = {{kInteger, true, 1}, {kBigint, true, 9},   {kInteger, true, 50},
                         {kText, true, 30},   {kDouble, false, 99}, {kInteger, true, 8},
                         {kBigint, false, 1}, {kBigint, false, 1},  {kBigint, true, 1},
                         {kBigint, true, 1}};
};

}  // namespace tacit
