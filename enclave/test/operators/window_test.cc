#include "operators/window.h"

#include <algorithm>

#include "operators/random_windows.h"
#include "operators/reference_call.h"
#include "operators/tables.h"
#include "platform/error.h"

namespace tacit {
namespace {

using Function = WindowFunction;

Exact Number(const Value& value) { return std::get<Exact>(value); }

// One partition, in the order in which the engine put it, since peers may fall either way.
struct Reference {
  size_t GroupOf(size_t row) const {
    size_t group = 0;
    for (size_t i = 1; i <= row; ++i) group += rows[i][kKey] != rows[i - 1][kKey] ? 1 : 0;
    return group;
  }

  // Negative if a row is before the edge of another's frame, and positive if after it.
  Exact Compare(size_t other, size_t row, FrameUnit unit, const FrameBound& bound) const {
    if (unit == FrameUnit::kRange && !bound.columns.empty()) {
      Row edge = rows[row];
      edge[kKey] = edge[bound.columns[1]];
      return Precedes(rows[other], edge, order) ? -1 : Precedes(edge, rows[other], order) ? 1 : 0;
    }
    const auto place = [&](size_t i) {
      return static_cast<Exact>(unit == FrameUnit::kRows ? i : GroupOf(i));
    };
    const Exact offset = bound.columns.empty() ? 0 : Number(rows[row][bound.columns[0]]);
    return place(other) - place(row) + (bound.edge == FrameEdge::kPreceding ? offset : -offset);
  }

  Rows FrameOf(size_t row, const Frame& frame) const {
    Rows inside;
    for (size_t i = 0; i < rows.size(); ++i) {
      const bool peer = rows[i][kKey] == rows[row][kKey];
      const bool excluded = frame.exclusion == FrameExclusion::kCurrentRow ? i == row
                            : frame.exclusion == FrameExclusion::kGroup
                                ? peer
                                : frame.exclusion == FrameExclusion::kTies && peer && i != row;
      if (!excluded &&
          (frame.start.edge == FrameEdge::kUnbounded ||
           Compare(i, row, frame.unit, frame.start) >= 0) &&
          (frame.end.edge == FrameEdge::kUnbounded ||
           Compare(i, row, frame.unit, frame.end) <= 0)) {
        inside.push_back(rows[i]);
      }
    }
    return inside;
  }

  Value Of(size_t row, const WindowCall& call) const {
    const auto own = static_cast<Exact>(row);
    const Value distance = call.arguments.size() > 1 ? rows[row][kDistance] : Value(Exact{1});
    const auto at = [&](const Rows& some, Exact base, int sign) {
      const Exact i = IsNull(distance) ? -1 : base + sign * Number(distance);
      return i < 0 || i >= static_cast<Exact>(some.size())
                 ? kNull
                 : some[static_cast<size_t>(i)][call.arguments[0]];
    };
    const auto is_peer = [&](const Row& other) { return other[kKey] == rows[row][kKey]; };
    const Rows frame = FrameOf(row, call.frame);
    const auto fold = [&](AggregateFunction function) {
      return ReferenceCall({function, call.arguments[0], false, call.type}, frame);
    };
    switch (call.function) {
      case Function::kRowNumber:
        return own + 1;
      case Function::kRank:
        return Exact{std::find_if(rows.begin(), rows.end(), is_peer) - rows.begin() + 1};
      case Function::kDenseRank:
        return static_cast<Exact>(GroupOf(row) + 1);
      case Function::kLag:
        return at(rows, own, -1);
      case Function::kLead:
        return at(rows, own, 1);
      case Function::kNthValue:
        return at(frame, -1, 1);
      case Function::kLastValue:
        return frame.empty() ? kNull : frame.back()[call.arguments[0]];
      case Function::kCountRows:
        return fold(AggregateFunction::kCountRows);
      case Function::kCount:
        return fold(AggregateFunction::kCount);
      case Function::kSum:
        return fold(AggregateFunction::kSum);
      case Function::kMin:
        return fold(AggregateFunction::kMin);
      case Function::kMax:
        return fold(AggregateFunction::kMax);
      case Function::kBitAnd:
        return fold(AggregateFunction::kBitAnd);
      default:
        return fold(AggregateFunction::kBitOr);
    }
  }

  Rows rows;
  std::vector<SortKey> order;
};

class Windows : public OperatorTest {
 protected:
  void Check(size_t count, size_t calls) {
    const WindowSpec spec = windows.Spec(calls);
    const Rows rows = windows.Table(count);
    const Relation input = Secret(shapes, rows);
    const Relation output = ComputeWindow(context, input, spec);
    EXPECT_EQ(output.slots(), input.slots());
    const Rows result = LiveRows(output);
    Rows passed;
    for (auto first = result.begin(); first != result.end();) {
      const auto last = std::find_if(first, result.end(),
                                     [&](const Row& row) { return row[kPart] != (*first)[kPart]; });
      const Reference reference{{first, last}, spec.order};
      for (size_t row = 0; row < reference.rows.size(); ++row, ++first) {
        passed.emplace_back(first->begin(), first->begin() + kWidth);
        for (size_t i = 0; i < calls; ++i) {
          ASSERT_TRUE((*first)[kWidth + i] == reference.Of(row, spec.calls[i]))
              << count << " rows, call " << i;
        }
      }
    }
    EXPECT_TRUE(Sorted(passed) == Sorted(rows));
  }

  RandomWindows windows{random};
  const Shapes& shapes = windows.shapes;
};
TACIT_ON_EVERY_SETUP(Windows);

TEST_P(Windows, EveryFunctionAndFrameMatchesTheReferenceAndRevealsNothing) {
  const std::vector<size_t> sizes = RUNNING_ON_VALGRIND
                                        ? std::vector<size_t>{0, 20}
                                        : std::vector<size_t>{0, 1, 2, 9, 20, 40, 40, 64, 100};
  for (const size_t count : sizes) Check(count, 28);
  EXPECT_TRUE(context.revealed().empty());
  EXPECT_EQ(Unmarked(context.faults().secret_bits()), 0U);
}

TEST_P(Windows, FramesCrossChunks) {
  windows.next_function = static_cast<size_t>(Function::kLastValue);
  Check(RUNNING_ON_VALGRIND ? 70 : kChunkRows + 9, 5);
}

TEST_P(Windows, AMovingSumOfFloatsForgetsTheRowsThatHaveLeft) {
  const Rows rows = {
      {Exact{1}, Exact{1}, 1e300}, {Exact{2}, Exact{1}, 1.0}, {Exact{3}, Exact{1}, 2.0}};
  const Frame frame{FrameUnit::kRows, {FrameEdge::kPreceding, {1}}, {FrameEdge::kCurrent}};
  const Relation input =
      Secret({{kInteger, false, 0}, {kBigint, false, 0}, {kDouble, false, 0}}, rows);
  const WindowSpec spec{
      {},
      {{0}},
      {{Function::kSum, {2}, frame, kDouble}, {Function::kCoMoment, {2, 2}, frame, kDouble}}};
  const Row last = LiveRows(ComputeWindow(context, input, spec)).back();
  EXPECT_EQ(std::get<double>(last[3]), 3.0);
  EXPECT_EQ(std::get<double>(last[4]), 0.5);
}

TEST_P(Windows, RefuseCallsThatDoNotSuitTheirColumns) {
  const Relation input = Secret(shapes, windows.Table(3));
  const auto moving = [](FrameUnit unit, std::vector<size_t> columns) {
    return WindowCall{
        Function::kCountRows, {}, {unit, {FrameEdge::kPreceding, std::move(columns)}}, kBigint};
  };
  for (const WindowCall& call :
       {WindowCall{Function::kLag, {}, {}, kText},
        WindowCall{Function::kLag, {kWord, kWord}, {}, kText},
        WindowCall{Function::kLastValue, {kWidth}, {}, kText},
        WindowCall{Function::kRank, {}, {}, kInteger},
        WindowCall{Function::kCoMoment, {kFloat}, {}, kDouble}, moving(FrameUnit::kRows, {kNumber}),
        moving(FrameUnit::kGroups, {}), moving(FrameUnit::kRange, {kKey, kWord})}) {
    EXPECT_THROW(ComputeWindow(context, input, {{}, {{kKey}}, {call}}), Error);
  }
}

}  // namespace
}  // namespace tacit
