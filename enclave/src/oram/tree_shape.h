// The sizes of a B+ tree, which follow from public facts and never change.
#pragma once

#include <cstddef>
#include <vector>

#include "oram/oram.h"

namespace tacit {

// A link is an inner node's entry: the greatest key below it, and then these words.
constexpr size_t kLinkRowsWord = 0;
constexpr size_t kLinkAddressWord = 1;
constexpr size_t kLinkAddressWords = 2;
constexpr size_t kLinkWords = kLinkAddressWord + kLinkAddressWords;

struct LevelShape {
  // Only the last node of a level may have fewer.
  size_t least_entries() const { return (fanout + 1) / 2; }
  OramShape oram() const { return {nodes, 1 + fanout * entry_words}; }
  // The most nodes that so many neighbouring rows can lie under.
  size_t NodesOver(size_t rows) const;

  size_t entry_words;
  size_t fanout;
  size_t nodes;       // At most.
  size_t least_rows;  // Under any node but the last.
};

struct TreeShape {
  // Nodes are about `node_words` large, and the root has at most the links of `root_nodes` of them.
  // It is built with about an eighth of those. Up to that default, a pass over so many costs less
  // than one more ORAM.
  TreeShape(size_t most_rows, size_t key_words, size_t row_words, size_t node_words = 160,
            size_t root_nodes = 192);

  size_t link_words() const { return key_words + kLinkWords; }
  size_t words() const;
  // The most links that the root can have, so many changes after a build from so many slots.
  size_t RootLinksAfter(size_t slots, size_t changes) const;

  size_t most_rows;
  size_t key_words;
  // The leaves first. The root is not among them: it is read whole, and needs no ORAM.
  std::vector<LevelShape> levels;
};

}  // namespace tacit
