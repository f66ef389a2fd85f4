#include "oram/tree.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tacit {
namespace {

constexpr SecretCount kOne(1);

template <typename Node>
SecretBool HasEntries(const Node& node) {
  return SecretCount() < node.count();
}

// Without the barrier, a compiler may count a loop in the sum, and index by that less the secret.
SecretCount Later(SecretCount first, size_t places) {
  return first + SecretCount(ValueBarrier(places));
}

SecretCount LessOneIf(SecretBool lessens, SecretCount value) {
  return value - SecretCount::OneIf(lessens & (SecretCount() < value));
}

}  // namespace

struct ObliviousTree::Edit {
  const Word* row;
  SecretBool stores;
  SecretBool erases;
  Word* old_row;
  SecretBool found;
};

ObliviousTree::ObliviousTree(const Machine& machine, TreeShape shape, size_t slots,
                             const RowSource& source, OramOptions options)
    : kernels_(KernelsFor<MovingKernels>(machine.isa)),
      shape_(std::move(shape)),
      built_slots_(slots),
      root_(machine.isa, shape_.levels.back().nodes, shape_.link_words()) {
  for (const LevelShape& level : shape_.levels) orams_.emplace_back(machine, level.oram(), options);
  Build(top_level(), root_, slots, source);
  root_.set_bound(shape_.RootLinksAfter(built_slots_, 0));
}

SecretBool ObliviousTree::overflowed() const {
  SecretBool any;
  for (const Oram& oram : orams_) any = any | oram.overflowed();
  return any;
}

SecretCount ObliviousTree::Seek(const KeyBound& bound, Word* row) {
  SecretCount index;
  const SecretCount before = Descend(top_level(), root_, bound, [&](const Entries& leaf) {
    index = leaf.CountBefore(bound);
    leaf.Read(index, {0, leaf.width()}, row);
  });
  return before + index;
}

void ObliviousTree::ReadRun(SecretCount skip, size_t rows, const RowSink& sink) {
  if (rows > 0) ReadRun<RootLinks>(top_level(), {&root_}, skip, nullptr, rows, sink);
}

SecretCount ObliviousTree::ReadRun(const KeyBound& bound, size_t rows, const RowSink& sink) {
  return rows > 0 ? ReadRun<RootLinks>(top_level(), {&root_}, {}, &bound, rows, sink)
                  : SecretCount();
}

size_t ObliviousTree::SlotsFor(size_t rows) const {
  const LevelShape& leaves = shape_.levels.front();
  return rows == 0 ? 0 : leaves.NodesOver(rows) * leaves.fanout;
}

SecretBool ObliviousTree::Change(const Word* row, SecretBool stores, SecretBool erases,
                                 Word* old_row) {
  Edit edit{row, stores, erases, old_row, {}};
  root_.set_bound(shape_.RootLinksAfter(built_slots_, ++changes_));
  Change(top_level(), root_, edit);
  return edit.found;
}

SecretBool ObliviousTree::Replace(const Word* row, SecretBool stores, Word* old_row) {
  Edit edit{row, stores, {}, old_row, {}};
  Descend(top_level(), root_, {row, shape_.key_words, {}}, [&](Entries& leaf) {
    const SecretCount index = FindIn(leaf, edit);
    leaf.Write(SecretCount::Select(edit.found & stores, index, kNowhere), {0, leaf.width()}, row);
  });
  return edit.found;
}

void ObliviousTree::Settle() {
  for (Oram& oram : orams_) oram.Settle();
}

template <typename Node, typename Visit>
SecretCount ObliviousTree::Descend(size_t level, Node& node, const KeyBound& bound,
                                   const Visit& visit) {
  const SecretCount index = node.CountBefore(bound);
  const std::array parent{&node};
  Entries child = TakeChild(level, parent, index, shape_.levels[level].fanout);
  SecretCount before = node.Sum(rows_word(), index);
  if (level == 0) {
    visit(child);
  } else {
    before = before + Descend(level - 1, child, bound, visit);
  }
  ReturnChild(level, parent, index, child);
  return before;
}

template <typename Node>
SecretCount ObliviousTree::ReadRun(size_t level, const std::vector<Node*>& nodes, SecretCount skip,
                                   const KeyBound* bound, size_t rows, const RowSink& sink) {
  SecretCount links_skipped;
  SecretCount rows_skipped;
  if (bound != nullptr) {
    links_skipped = nodes.front()->CountBefore(*bound);
    skip = rows_skipped = nodes.front()->Sum(rows_word(), links_skipped);
  } else {
    SecretBool goes_on = !SecretBool();
    for (const Node* node : nodes) {
      const SecretCount links =
          SecretCount::Select(goes_on, node->CountWithin(rows_word(), skip - rows_skipped), {});
      links_skipped = links_skipped + links;
      rows_skipped = rows_skipped + node->Sum(rows_word(), links);
      goes_on = goes_on & (links == node->count());
    }
  }

  const LevelShape& shape = shape_.levels[level];
  std::deque<Entries> taken;
  std::vector<Entries*> children;
  for (size_t i = 0; i < shape.NodesOver(rows); ++i) {
    taken.push_back(TakeChild(level, nodes, Later(links_skipped, i), shape.fanout));
    children.push_back(&taken.back());
  }
  skip = skip - rows_skipped;
  const SecretCount within = level == 0 ? ReadLeaves(children, skip, bound, rows, sink)
                                        : ReadRun(level - 1, children, skip, bound, rows, sink);
  for (size_t i = 0; i < children.size(); ++i) {
    ReturnChild(level, nodes, Later(links_skipped, i), *children[i]);
  }
  return rows_skipped + within;
}

SecretCount ObliviousTree::ReadLeaves(const std::vector<Entries*>& leaves, SecretCount skip,
                                      const KeyBound* bound, size_t rows, const RowSink& sink) {
  if (bound != nullptr) skip = leaves.front()->CountBefore(*bound);
  SecretCount seen;
  for (const Entries* leaf : leaves) {
    for (size_t i = 0; i < leaf->capacity(); ++i) {
      const SecretBool held = SecretCount(i) < leaf->count();
      seen = seen + SecretCount::OneIf(held);
      sink((*leaf)[i], held & (skip < seen) & !(skip + SecretCount(rows) < seen));
    }
  }
  return skip;
}

// An erasure takes a child with its neighbour, and anything else takes it with a dummy. The two are
// joined, changed, and put back as one node or two, which covers splits, merges and borrowing.
template <typename Node>
void ObliviousTree::Change(size_t level, Node& node, Edit& edit) {
  const size_t fanout = shape_.levels[level].fanout;
  SecretCount first = node.CountBefore({edit.row, shape_.key_words, {}});
  first = LessOneIf(first == node.count(), first);
  first = LessOneIf(edit.erases & (first + kOne == node.count()), first);
  const SecretBool takes_two = edit.erases & (first + kOne < node.count());

  const std::array parent{&node};
  Entries left = TakeChild(level, parent, first, 2 * fanout);
  left.Append(
      TakeChild(level, parent, SecretCount::Select(takes_two, first + kOne, kNowhere), 2 * fanout));
  node.EraseIf(HasEntries(node), first);
  node.EraseIf(takes_two, first);

  if (level == 0) {
    const SecretCount index = FindIn(left, edit);
    left.EraseIf(edit.found & (edit.stores | edit.erases), index);
    left.InsertIf(edit.stores, index, edit.row);
  } else {
    Change(level - 1, left, edit);
  }

  const SecretCount half(left.count().secret_bits() / 2);
  Entries right =
      left.SplitOff(SecretCount::Select(SecretCount(fanout) < left.count(), half, left.count()));
  for (Entries* child : {&right, &left}) {
    node.InsertIf(HasEntries(*child), first, PutNode(level, *child).data());
  }
}

SecretCount ObliviousTree::FindIn(const Entries& leaf, Edit& edit) const {
  const SecretCount index = leaf.CountBefore({edit.row, shape_.key_words, {}});
  edit.found = index < leaf.CountBefore({edit.row, shape_.key_words, !SecretBool()});
  leaf.Read(index, {0, leaf.width()}, edit.old_row);
  return index;
}

// Fills nodes to the brim, from the left. The nodes past the last row are dummies.
template <typename Node>
void ObliviousTree::Build(size_t level, Node& node, size_t& slots_left, const RowSource& source) {
  for (size_t i = 0; i < node.capacity() && slots_left > 0; ++i) {
    Entries child = NewNode(level, shape_.levels[level].fanout);
    if (level > 0) Build(level - 1, child, slots_left, source);
    for (size_t row = 0; level == 0 && row < child.capacity() && slots_left > 0; ++row) {
      child.set_count(child.count() + SecretCount::OneIf(source(child[row])));
      --slots_left;
    }
    node.Set(i, PutNode(level, child).data());
    node.set_count(node.count() + SecretCount::OneIf(HasEntries(child)));
  }
}

Entries ObliviousTree::NewNode(size_t level, size_t capacity) const {
  return {kernels_, capacity, shape_.levels[level].entry_words};
}

template <typename Nodes>
Entries ObliviousTree::TakeChild(size_t level, const Nodes& parents, SecretCount index,
                                 size_t capacity) {
  std::array<Word, kLinkAddressWords> address{};
  for (const auto* parent : parents) {
    parent->Read(index, address_field(), address.data());
    index = index - parent->count();
  }
  Entries child = NewNode(level, capacity);
  orams_[level].Take({SecretCount(address[0]), SecretCount(address[1])}, child.stored());
  return child;
}

template <typename Nodes>
void ObliviousTree::ReturnChild(size_t level, const Nodes& parents, SecretCount index,
                                Entries& child) {
  const BlockAddress put = orams_[level].Put(HasEntries(child), child.stored());
  const std::array<Word, kLinkAddressWords> address{put.id.secret_word(), put.leaf.secret_word()};
  for (auto* parent : parents) {
    parent->Write(index, address_field(), address.data());
    index = index - parent->count();
  }
}

std::vector<Word> ObliviousTree::PutNode(size_t level, Entries& node) {
  std::vector<Word> link(shape_.link_words());
  node.Read(node.count() - kOne, {0, shape_.key_words}, link.data());
  link[rows_word()] =
      (level == 0 ? node.count() : node.Sum(rows_word(), node.count())).secret_word();
  const BlockAddress put = orams_[level].Put(HasEntries(node), node.stored());
  link[address_field().first] = put.id.secret_word();
  link[address_field().first + 1] = put.leaf.secret_word();
  return link;
}

}  // namespace tacit
