#include "cluster/moves.h"

#include <algorithm>

#include "cluster/note.h"
#include "cluster/shape.h"
#include "operators/compact.h"
#include "operators/groups.h"
#include "operators/union.h"
#include "passes/splice.h"

namespace tacit::cluster {
namespace {

template <typename Move>
Relation MovePlanes(Context& context, Relation rows, size_t slots, Move move) {
  rows.live = rows.dense ? Plane::Filled(context.pool(), slots, kAllOnes) : move(rows.live);
  for (Column& column : rows.columns) {
    if (column.nullable()) column.nulls = move(column.nulls);
    for (Plane& word : column.words) word = move(word);
  }
  return rows;
}

enum class Turn { kDeal, kInterleave };

// Between slots that take turns among the hands, and the hands end to end.
Plane Transpose(Context& context, const Plane& plane, size_t hands, Turn turn) {
  Plane result = Plane::Allocate(context.pool(), plane.rows());
  const size_t all_rounds = plane.rows() / hands;
  const size_t most_rounds = std::min(all_rounds, std::max(kBlockRows, kChunkRows / hands));
  std::vector<Word> in_turn(most_rounds * hands);
  std::vector<Word> of_hand(most_rounds);
  for (size_t first = 0; first < all_rounds; first += most_rounds) {
    const size_t rounds = std::min(most_rounds, all_rounds - first);
    if (turn == Turn::kDeal) plane.Read(first * hands, rounds * hands, in_turn.data());
    for (size_t hand = 0; hand < hands; ++hand) {
      if (turn == Turn::kDeal) {
        for (size_t i = 0; i < rounds; ++i) of_hand[i] = in_turn[i * hands + hand];
        result.Write(hand * all_rounds + first, rounds, of_hand.data());
      } else {
        plane.Read(hand * all_rounds + first, rounds, of_hand.data());
        for (size_t i = 0; i < rounds; ++i) in_turn[i * hands + hand] = of_hand[i];
      }
    }
    if (turn == Turn::kInterleave) result.Write(first * hands, rounds * hands, in_turn.data());
  }
  return result;
}

Relation Transpose(Context& context, const Relation& rows, size_t hands, Turn turn) {
  RequireHonest(rows.slots() % hands == 0, "a block has the wrong slots");
  return MovePlanes(context, rows, rows.slots(),
                    [&](const Plane& plane) { return Transpose(context, plane, hands, turn); });
}

}  // namespace

Relation SlotsFrom(Context& context, const Relation& rows, size_t first, size_t count) {
  RequireHonest(first <= rows.slots() && count <= rows.slots() - first,
                "a block has the wrong slots");
  return MovePlanes(context, rows, count, [&](const Plane& plane) {
    return first == 0 && count > kChunkRows ? plane.Prefix(count)
           : count == plane.rows()          ? plane
                                            : Splice(context, {{plane, first, count}});
  });
}

Relation PaddedTo(Context& context, const Relation& rows, size_t slots) {
  if (rows.slots() >= slots) return rows;
  Relation padded = Union(context, {rows, DeadRows(context.pool(), rows, slots - rows.slots())});
  padded.order = rows.order;
  return padded;
}

std::vector<Relation> Cut(Context& context, const Relation& rows, size_t hands) {
  const size_t each = rows.slots() / hands;
  std::vector<Relation> runs;
  runs.reserve(hands);
  for (size_t hand = 0; hand < hands; ++hand) {
    runs.push_back(SlotsFrom(context, rows, hand * each, each));
  }
  return runs;
}

std::vector<Relation> Deal(Context& context, const Relation& rows, size_t hands) {
  return Cut(context, Transpose(context, rows, hands, Turn::kDeal), hands);
}

Relation Interleave(Context& context, const std::vector<Relation>& hands) {
  return Transpose(context, Union(context, hands), hands.size(), Turn::kInterleave);
}

Relation LastLive(Context& context, const Relation& rows) {
  const Relation some = PaddedTo(context, rows, 1);
  return CompactTo(context, WithLive(some, LastOfEachGroup(context, some, {})), 1);
}

}  // namespace tacit::cluster
