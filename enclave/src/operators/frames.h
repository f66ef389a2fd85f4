// Where each row's partition, peers and frame begin and end.
// Leaks: the slots, the widths and the frame's shape.
#pragma once

#include <vector>

#include "operators/surroundings.h"
#include "operators/window.h"

namespace tacit {

class Frames {
 public:
  // The rows are in the window's order, with no dead one before a live one. Cost: O(n).
  Frames(Context& context, Surroundings& around, const Relation& rows, const WindowSpec& spec);

  const Span& own() const { return own_; }
  const Span& partition() const { return partition_; }
  const Span& peers() const { return peers_; }

  // 1 for the first peers of a partition, 2 for the next, and so on. Cost: O(n).
  Plane PeerNumbers() const;

  // The frame's rows, in order. An exclusion splits them. Throws if it does not suit the columns.
  // Cost: O(n), and two sorts for each RANGE or GROUPS offset.
  std::vector<Span> SpansOf(const Frame& frame) const;

 private:
  enum class End { kFirst, kLast };

  Span RunsOf(const std::vector<SortKey>& keys) const;
  Places PlacesOf(FrameUnit unit, const FrameBound& bound, End end) const;
  Plane Moved(const Plane& numbers, const FrameBound& bound) const;
  Plane Search(const Column& keys, const Column& sought, SortKey direction, End end) const;
  Span Overlap(const Span& a, const Span& b) const;

  Context& context_;
  Surroundings& around_;
  const PlaceMath math_;
  const Relation& rows_;
  const std::vector<SortKey> order_;
  Span own_;
  Span partition_;
  Span peers_;
};

}  // namespace tacit
