#include "operators/frames.h"

#include "operators/keys.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "passes/scans.h"
#include "platform/error.h"

namespace tacit {

Frames::Frames(Context& context, Surroundings& around, const Relation& rows, const WindowSpec& spec)
    : context_(context), around_(around), math_{context}, rows_(rows), order_(spec.order) {
  const Places own{around.numbers(), Places::Route::kOwn};
  own_ = {own, own};
  SortKeys keys = Ascending(spec.partition);
  partition_ = RunsOf(keys);
  keys.insert(keys.end(), order_.begin(), order_.end());
  peers_ = order_.empty() ? partition_ : RunsOf(keys);
}

// Dead rows fall in runs of their own.
Span Frames::RunsOf(const SortKeys& keys) const {
  return around_.RunsOf(Joined(KeyPlanesOf(context_, rows_, keys).planes, {rows_.live}));
}

Plane Frames::PeerNumbers() const {
  const Plane ones = Apply(context_, WordOp::kAnd, peers_.first.marks, 1);
  return around_.Scan(partition_.first.marks, {{Fold::kSum, {ones}}}).front().front();
}

// An offset past the number of slots reaches as far as that does, and could overflow.
Plane Frames::Moved(const Plane& numbers, const FrameBound& bound) const {
  RequireWellFormed(bound.columns.size() == 1, "a frame lacks its offset");
  const Column offset = SelectColumns(rows_, bound.columns).columns.front();
  RequireWellFormed(offset.type.kind == TypeKind::kBigint, "a frame's offset is no BIGINT");
  const Plane most = math_.Constant(rows_.slots(), static_cast<Word>(around_.all_slots()));
  const Plane huge =
      Or(context_, Nonzero(context_, offset.words[0]), Negative(context_, offset.words[1]));
  const Plane distance = math_.Choose(huge, most, math_.Least(offset.words[1], most));
  return bound.edge == FrameEdge::kPreceding ? math_.Minus(numbers, distance)
                                             : math_.Plus(numbers, distance);
}

Plane Frames::Search(const Column& keys, const Column& sought, SortKey direction, End end) const {
  const Relation asked = DenseRelation(context_.pool(), rows_.slots(),
                                       {IntegerColumn(partition_.first.numbers), keys, sought});
  const Plane counts =
      around_.CountKeys(asked, direction, end == End::kFirst ? Side::kBefore : Side::kAfter);
  // A month's offset can make a later row seek an earlier time. As in PostgreSQL, the end stays.
  const Plane rising =
      around_.Scan(partition_.first.marks, {{Fold::kMax, {counts}}}).front().front();
  return end == End::kFirst ? rising : math_.Plus(rising, -1);
}

Places Frames::PlacesOf(FrameUnit unit, const FrameBound& bound, End end) const {
  const auto end_of = [&](const Span& span) { return end == End::kFirst ? span.first : span.last; };
  if (bound.edge == FrameEdge::kUnbounded) return end_of(partition_);
  if (bound.edge == FrameEdge::kCurrent) return end_of(unit == FrameUnit::kRows ? own_ : peers_);
  if (unit == FrameUnit::kGroups) {
    const Plane groups = PeerNumbers();
    return {Search(IntegerColumn(groups), IntegerColumn(Moved(groups, bound)), {0}, end)};
  }
  if (unit == FrameUnit::kRange) {
    RequireWellFormed(bound.columns.size() == 2 && order_.size() == 1, "a range lacks its key");
    const std::vector<Column> columns = SelectColumns(rows_, bound.columns).columns;
    return {Search(columns[0], columns[1], order_.front(), end)};
  }
  const Plane moved = Moved(own_.first.numbers, bound);
  const Plane lowest = math_.Plus(partition_.first.numbers, end == End::kFirst ? 0 : -1);
  const Plane highest = math_.Plus(partition_.last.numbers, end == End::kFirst ? 1 : 0);
  return {math_.Greatest(lowest, math_.Least(moved, highest))};
}

Span Frames::Overlap(const Span& a, const Span& b) const {
  return {{math_.Greatest(a.first.numbers, b.first.numbers)},
          {math_.Least(a.last.numbers, b.last.numbers)}};
}

std::vector<Span> Frames::SpansOf(const Frame& frame) const {
  const Span whole{PlacesOf(frame.unit, frame.start, End::kFirst),
                   PlacesOf(frame.unit, frame.end, End::kLast),
                   frame.start.edge == FrameEdge::kUnbounded};
  if (frame.exclusion == FrameExclusion::kNoOthers) return {whole};
  const Span& hole = frame.exclusion == FrameExclusion::kCurrentRow ? own_ : peers_;
  std::vector<Span> spans = {Overlap(whole, {whole.first, {math_.Plus(hole.first.numbers, -1)}})};
  if (frame.exclusion == FrameExclusion::kTies) spans.push_back(Overlap(whole, own_));
  spans.push_back(Overlap(whole, {{math_.Plus(hole.last.numbers, 1)}, whole.last}));
  return spans;
}

}  // namespace tacit
