// A product of two relations, cut so that each task has a tile: a slice of the left side and one of
// the right. A side that fits one task is not sliced.
// Leaks: the slots and the widths.
#pragma once

#include <cstddef>
#include <functional>

#include "cluster/shards.h"
#include "operators/pairs.h"

namespace tacit::cluster {

// Gives the mask of the live pairs to keep.
using TileFilter = std::function<Plane(const Task&, const Relation& pairs)>;

// Tile t has the left side's slice t / right_slices, and the right side's slice t % right_slices.
struct Grid {
  size_t tiles() const { return left_slices * right_slices; }

  size_t left_slices;
  size_t right_slices;
};

// Both sides end with their slots' numbers, which the filter does not see. It may be empty.
struct Tiles {
  Grid grid;
  Shards left;
  Shards right;
  TileFilter filter;
};

// One side at least is spread. A tile's even share of so many pairs fits a task.
Grid GridFor(const Job& job, const Shards& left, const Shards& right, size_t pairs = 0);

Tiles TilesOf(Job& job, const Shards& left, const Shards& right, Grid grid,
              const TileFilter& filter);

// Of the columns of a tile's pairs.
std::vector<size_t> AllButNumbers(const Tiles& tiles);

// It runs on a task's two slices, with the filter as one engine takes it.
using TileWork =
    std::function<Relation(Context&, const Relation&, const Relation&, const PairFilter&)>;

// Each tile's rows are padded to so many slots.
Shards OnEachTile(Job& job, const Tiles& tiles, size_t slots_each, const TileWork& work);

}  // namespace tacit::cluster
