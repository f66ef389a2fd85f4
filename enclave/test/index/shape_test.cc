#include <gtest/gtest.h>

#include <vector>

#include "index/limits.h"
#include "oram/tree_shape.h"

namespace tacit {
namespace {

TEST(ShapeTest, TreesHaveTheShapesThatThePlannerPrices) {
  struct Priced {
    size_t slots, key_words, row_words, levels, nodes_read;
  };
  const std::vector<Priced> cases{
#include "index/tree_shapes.inc"
  };
  for (const Priced& priced : cases) {
    const TreeShape shape(priced.slots + IndexHeadroom(priced.slots), priced.key_words,
                          priced.row_words);
    size_t nodes_read = 0;
    for (const LevelShape& level : shape.levels) nodes_read += level.NodesOver(50);
    EXPECT_EQ(shape.levels.size(), priced.levels) << priced.slots;
    EXPECT_EQ(nodes_read, priced.nodes_read) << priced.slots;
  }
}

}  // namespace
}  // namespace tacit
