// A B+ tree of fixed height, with an ORAM for each level and each child's address in its parent.
// A row is some words, the first of which are its key. No two rows have the same key.
// A link has its child's greatest key, number of rows and address, so there is no position map. A
// miss goes on down with dummies. An insert or an erasure takes a node and its neighbour, or a
// dummy, at each level, joins them, and puts back one node or two.
//
// Leaks: the shape, which calls are made with how many rows and key words, and random leaves.
// Every call makes the same accesses whatever it finds, and whether or not nodes split or merge.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <vector>

#include "oram/entries.h"
#include "oram/oram.h"
#include "oram/root_links.h"
#include "oram/tree_shape.h"

namespace tacit {

// The caller never lets it hold over shape().most_rows. After a call has thrown, or once
// overflowed(), it is fit only to be destroyed.
class ObliviousTree {
 public:
  // Is given the next row, and whether that exists.
  using RowSink = std::function<void(const Word*, SecretBool)>;
  // Fills in the next row, and says whether it exists.
  using RowSource = std::function<SecretBool(Word*)>;

  // Takes `slots` rows. Those that exist come first, in order.
  // Cost: an ORAM write for each node.
  ObliviousTree(const Machine& machine, TreeShape shape, size_t slots, const RowSource& source,
                OramOptions options = {});

  const TreeShape& shape() const { return shape_; }
  SecretBool overflowed() const;
  SecretCount CountRows() const { return root_.Sum(rows_word(), root_.count()); }

  // The number of rows before a bound. `row` gets the next, if there is one.
  // Cost: an access for each level.
  SecretCount Seek(const KeyBound& bound, Word* row);

  // Gives the `rows` rows after the first `skip`, in order, among SlotsFor(rows) slots.
  // Cost: an access for each node that they might lie under.
  void ReadRun(SecretCount skip, size_t rows, const RowSink& sink);
  // The same for the rows from a bound on. Gives the number before it.
  SecretCount ReadRun(const KeyBound& bound, size_t rows, const RowSink& sink);
  size_t SlotsFor(size_t rows) const;

  // Removes the row with this row's key if `erases`, or puts this one in its place if `stores`, or
  // does neither. Says whether there was such a row, and copies it to `old_row`.
  // Cost: two accesses for each level.
  SecretBool Change(const Word* row, SecretBool stores, SecretBool erases, Word* old_row);

  // Puts this row in the place of the one with its key, if there is one and it `stores`. Its result
  // and `old_row` are as above. Cost: an access for each level.
  SecretBool Replace(const Word* row, SecretBool stores, Word* old_row);

  // Does the work that calls have put off.
  void Settle();

 private:
  struct Edit;

  // A Node is the root or an inner node, and its `level` is that of its children. Leaves are at 0.
  // Calls `visit` with the leaf in which a bound falls. Gives the rows before that leaf.
  template <typename Node, typename Visit>
  SecretCount Descend(size_t level, Node& node, const KeyBound& bound, const Visit& visit);
  // With a bound, that decides what to skip. These give the rows that they have skipped.
  template <typename Node>
  SecretCount ReadRun(size_t level, const std::vector<Node*>& nodes, SecretCount skip,
                      const KeyBound* bound, size_t rows, const RowSink& sink);
  static SecretCount ReadLeaves(const std::vector<Entries*>& leaves, SecretCount skip,
                                const KeyBound* bound, size_t rows, const RowSink& sink);
  template <typename Node>
  void Change(size_t level, Node& node, Edit& edit);
  // Gives the index that the edit's row has, or would have.
  SecretCount FindIn(const Entries& leaf, Edit& edit) const;

  template <typename Node>
  void Build(size_t level, Node& node, size_t& slots_left, const RowSource& source);

  Entries NewNode(size_t level, size_t capacity) const;
  // The child of the link at `index` among these nodes' links, or an empty node.
  template <typename Nodes>
  Entries TakeChild(size_t level, const Nodes& parents, SecretCount index, size_t capacity);
  // For a child that has the rows that it was taken with.
  template <typename Nodes>
  void ReturnChild(size_t level, const Nodes& parents, SecretCount index, Entries& child);
  // Gives the link to it. An empty node is dropped.
  std::vector<Word> PutNode(size_t level, Entries& node);

  size_t top_level() const { return orams_.size() - 1; }
  size_t rows_word() const { return shape_.key_words + kLinkRowsWord; }
  Field address_field() const { return {shape_.key_words + kLinkAddressWord, kLinkAddressWords}; }

  const MovingKernels& kernels_;
  const TreeShape shape_;
  std::deque<Oram> orams_;
  const size_t built_slots_;
  size_t changes_ = 0;
  RootLinks root_;
};

}  // namespace tacit
