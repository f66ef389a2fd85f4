#include "oram/tree.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tacit {
namespace {

constexpr SecretCount kOne(1);
// An index that no node has.
constexpr SecretCount kNowhere(kMaxSlots);

SecretBool HasEntries(const Entries& node) { return SecretCount() < node.count(); }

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
      root_(kernels_, shape_.levels.back().nodes, shape_.link_words()) {
  for (const LevelShape& level : shape_.levels) orams_.emplace_back(machine, level.oram(), options);
  Build(orams_.size(), root_, slots, source);
}

SecretBool ObliviousTree::overflowed() const {
  SecretBool any;
  for (const Oram& oram : orams_) any = any | oram.overflowed();
  return any;
}

SecretCount ObliviousTree::Seek(const KeyBound& bound, Word* row) {
  return Seek(orams_.size(), root_, bound, row);
}

void ObliviousTree::ReadRun(SecretCount skip, size_t rows, const RowSink& sink) {
  if (rows > 0) ReadRun(orams_.size(), {&root_}, skip, nullptr, rows, sink);
}

SecretCount ObliviousTree::ReadRun(const KeyBound& bound, size_t rows, const RowSink& sink) {
  return rows > 0 ? ReadRun(orams_.size(), {&root_}, {}, &bound, rows, sink) : SecretCount();
}

size_t ObliviousTree::SlotsFor(size_t rows) const {
  const LevelShape& leaves = shape_.levels.front();
  return rows == 0 ? 0 : leaves.NodesOver(rows) * leaves.fanout;
}

SecretBool ObliviousTree::Change(const Word* row, SecretBool stores, SecretBool erases,
                                 Word* old_row) {
  Edit edit{row, stores, erases, old_row, {}};
  Change(orams_.size(), root_, edit);
  return edit.found;
}

void ObliviousTree::Settle() {
  for (Oram& oram : orams_) oram.Settle();
}

SecretCount ObliviousTree::Seek(size_t height, Entries& node, const KeyBound& bound, Word* row) {
  const SecretCount index = node.CountBefore(bound);
  if (height == 0) {
    node.Read(index, {0, node.width()}, row);
    return index;
  }
  const std::vector<Entries*> parent{&node};
  Entries child = TakeChild(height - 1, parent, index, shape_.levels[height - 1].fanout);
  const SecretCount within = Seek(height - 1, child, bound, row);
  ReturnChild(height - 1, parent, index, child);
  return node.Sum(rows_word(), index) + within;
}

SecretCount ObliviousTree::ReadRun(size_t height, const std::vector<Entries*>& nodes,
                                   SecretCount skip, const KeyBound* bound, size_t rows,
                                   const RowSink& sink) {
  if (bound != nullptr) {
    skip = nodes.front()->CountBefore(*bound);
    if (height > 0) skip = nodes.front()->Sum(rows_word(), skip);
  }
  SecretCount rows_seen;
  SecretCount links_skipped;
  SecretCount rows_skipped;
  for (const Entries* node : nodes) {
    for (size_t i = 0; i < node->capacity(); ++i) {
      const SecretBool held = SecretCount(i) < node->count();
      const SecretCount below = height == 0 ? kOne : SecretCount((*node)[i][rows_word()]);
      rows_seen = rows_seen + SecretCount::Select(held, below, {});
      const SecretBool skipped = held & !(skip < rows_seen);
      links_skipped = links_skipped + SecretCount::OneIf(skipped);
      rows_skipped = SecretCount::Select(skipped, rows_seen, rows_skipped);
      if (height == 0) sink((*node)[i], held & !skipped & !(skip + SecretCount(rows) < rows_seen));
    }
  }
  if (height == 0) return skip;

  const LevelShape& level = shape_.levels[height - 1];
  std::deque<Entries> taken;
  std::vector<Entries*> children;
  for (size_t i = 0; i < level.NodesOver(rows); ++i) {
    taken.push_back(TakeChild(height - 1, nodes, links_skipped + SecretCount(i), level.fanout));
    children.push_back(&taken.back());
  }
  const SecretCount within = ReadRun(height - 1, children, skip - rows_skipped, bound, rows, sink);
  for (size_t i = 0; i < children.size(); ++i) {
    ReturnChild(height - 1, nodes, links_skipped + SecretCount(i), *children[i]);
  }
  return rows_skipped + within;
}

// An erasure takes a child with its neighbour, and anything else takes it with a dummy. The two are
// joined, changed, and put back as one node or two, which covers splits, merges and borrowing.
void ObliviousTree::Change(size_t height, Entries& node, Edit& edit) {
  if (height == 0) return ChangeLeaf(node, edit);
  const size_t fanout = shape_.levels[height - 1].fanout;
  SecretCount first = node.CountBefore({edit.row, shape_.key_words, {}});
  first = LessOneIf(first == node.count(), first);
  first = LessOneIf(edit.erases & (first + kOne == node.count()), first);
  const SecretBool takes_two = edit.erases & (first + kOne < node.count());

  const std::vector<Entries*> parent{&node};
  Entries left = TakeChild(height - 1, parent, first, 2 * fanout);
  left.Append(TakeChild(height - 1, parent, SecretCount::Select(takes_two, first + kOne, kNowhere),
                        2 * fanout));
  node.EraseIf(HasEntries(node), first);
  node.EraseIf(takes_two, first);

  Change(height - 1, left, edit);

  const SecretCount half(left.count().secret_bits() / 2);
  Entries right =
      left.SplitOff(SecretCount::Select(SecretCount(fanout) < left.count(), half, left.count()));
  for (Entries* child : {&right, &left}) {
    node.InsertIf(HasEntries(*child), first, PutNode(height - 1, *child).data());
  }
}

void ObliviousTree::ChangeLeaf(Entries& leaf, Edit& edit) const {
  const SecretCount index = leaf.CountBefore({edit.row, shape_.key_words, {}});
  edit.found = index < leaf.CountBefore({edit.row, shape_.key_words, !SecretBool()});
  leaf.Read(index, {0, leaf.width()}, edit.old_row);
  leaf.EraseIf(edit.found & (edit.stores | edit.erases), index);
  leaf.InsertIf(edit.stores, index, edit.row);
}

// Fills nodes to the brim, from the left. The nodes past the last row are dummies.
void ObliviousTree::Build(size_t height, Entries& node, size_t& slots_left,
                          const RowSource& source) {
  for (size_t i = 0; i < node.capacity() && slots_left > 0; ++i) {
    SecretBool exists;
    if (height == 0) {
      exists = source(node[i]);
      --slots_left;
    } else {
      Entries child = NewNode(height - 1, shape_.levels[height - 1].fanout);
      Build(height - 1, child, slots_left, source);
      exists = HasEntries(child);
      const std::vector<Word> link = PutNode(height - 1, child);
      std::copy(link.begin(), link.end(), node[i]);
    }
    node.set_count(node.count() + SecretCount::OneIf(exists));
  }
}

Entries ObliviousTree::NewNode(size_t height, size_t capacity) const {
  return {kernels_, capacity, shape_.levels[height].entry_words};
}

Entries ObliviousTree::TakeChild(size_t height, const std::vector<Entries*>& parents,
                                 SecretCount index, size_t capacity) {
  std::array<Word, kLinkAddressWords> address{};
  for (const Entries* parent : parents) {
    parent->Read(index, address_field(), address.data());
    index = index - parent->count();
  }
  Entries child = NewNode(height, capacity);
  orams_[height].Take({SecretCount(address[0]), SecretCount(address[1])}, child.stored());
  return child;
}

void ObliviousTree::ReturnChild(size_t height, const std::vector<Entries*>& parents,
                                SecretCount index, Entries& child) {
  const BlockAddress put = orams_[height].Put(HasEntries(child), child.stored());
  const std::array<Word, kLinkAddressWords> address{put.id.secret_word(), put.leaf.secret_word()};
  for (Entries* parent : parents) {
    parent->Write(index, address_field(), address.data());
    index = index - parent->count();
  }
}

std::vector<Word> ObliviousTree::PutNode(size_t height, Entries& node) {
  std::vector<Word> link(shape_.link_words());
  node.Read(node.count() - kOne, {0, shape_.key_words}, link.data());
  link[rows_word()] =
      (height == 0 ? node.count() : node.Sum(rows_word(), node.count())).secret_word();
  const BlockAddress put = orams_[height].Put(HasEntries(node), node.stored());
  link[address_field().first] = put.id.secret_word();
  link[address_field().first + 1] = put.leaf.secret_word();
  return link;
}

}  // namespace tacit
