#include "oram/tree_shape.h"

#include <algorithm>

#include "platform/sizes.h"

namespace tacit {
namespace {

constexpr size_t kLeastFanout = 3;
// An access is bound by the bytes on its paths, and wider inner nodes would save too few levels.
// The planner's TreeReads copies the sizes that decide a shape. tree_shapes.inc holds them equal.
constexpr size_t kMostLinks = 15;
// A root is outside the memory budget, so one of wide keys has fewer links.
constexpr size_t kMostRootWords = size_t{1} << 16;
constexpr size_t kLeastRootLinks = 144;
constexpr size_t kUsualLevels = 8;

// Odd, so that a node is always over half full.
size_t Fanout(size_t node_words, size_t entry_words) {
  const size_t fitting = (node_words - kBlockHeaderWords - 1) / entry_words;
  return fitting <= kLeastFanout ? kLeastFanout : (fitting - 1) | 1;
}

}  // namespace

size_t LevelShape::NodesOver(size_t rows) const {
  return std::min(nodes, 1 + DivideUp(rows - 1, least_rows));
}

TreeShape::TreeShape(size_t most, size_t key, size_t row_words, size_t node_words,
                     size_t root_nodes)
    : most_rows(std::max<size_t>(most, 1)), key_words(key) {
  const size_t root_entries = std::min(root_nodes * Fanout(node_words, link_words()),
                                       std::max(kMostRootWords / link_words(), kLeastRootLinks));
  levels.reserve(kUsualLevels);
  LevelShape level{row_words, 0, most_rows, 1};
  do {
    level.fanout = Fanout(node_words, level.entry_words);
    if (!levels.empty()) level.fanout = std::min(level.fanout, kMostLinks);
    level.nodes = DivideUp(level.nodes, level.least_entries());
    level.least_rows *= level.least_entries();
    levels.push_back(level);
    level.entry_words = link_words();
  } while (level.nodes > root_entries);
}

// A build fills its nodes, and a change adds at most one to each level.
size_t TreeShape::RootLinksAfter(size_t slots, size_t changes) const {
  size_t built = slots;
  size_t most = std::min(most_rows, slots + changes);
  for (const LevelShape& level : levels) {
    built = DivideUp(built, level.fanout);
    most = std::min(built + changes, DivideUp(most, level.least_entries()));
  }
  return std::max<size_t>(most, 1);
}

size_t TreeShape::words() const {
  size_t words = 0;
  for (const LevelShape& level : levels) words += level.oram().words();
  return words;
}

}  // namespace tacit
