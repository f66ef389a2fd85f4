#include "plain/entry_search.h"

#include <vector>

#include "operators/keys.h"
#include "passes/chunks.h"
#include "passes/masks.h"
#include "plain/exposure.h"

namespace tacit::plain {
namespace {

// As KeyPlanesOf, which would make a pass to clear the words of NULLs.
KeyPlanes KeysOf(const Dictionary& dictionary) {
  const Column& values = dictionary.values();
  KeyPlanes keys{FlattenColumns({values}), {}};
  keys.flips.assign(keys.planes.size(), kUnsignedOrder);
  if (!values.type.is_text()) keys.flips[values.nullable() ? 1 : 0] = kSignedOrder;
  return keys;
}

Plane Before(Context& context, const KeyPlanes& keys, KeyEdge edge) {
  const SelectingKernels& kernels = context.kernels<SelectingKernels>();
  return MapChunks(context, keys.planes.front().rows(), Slice(keys.planes, 0, edge.count),
                   [&](ConstTile tile, Word* out, size_t /*chunk*/) {
                     kernels.mark_before(tile, keys.flips.data(), edge, out);
                   });
}

SecretBool Precedes(const KeyPlanes& keys, size_t place, const KeyPrefix& edge) {
  SecretBool before = edge.after;
  for (size_t i = edge.words.size(); i-- > 0;) {
    Word word = 0;
    keys.planes[i].Read(place, 1, &word);
    const SecretCount own(word ^ keys.flips[i] ^ kTopBit);
    const SecretCount bound(edge.words[i]);
    before = (own < bound) | ((own == bound) & before);
  }
  return before;
}

NumberRun RunOfRanks(const Dictionary& dictionary, SecretCount low, SecretCount high,
                     SecretBool possible) {
  const SecretBool any = possible & (low < high);
  const SecretCount size(dictionary.size());
  const auto place = [&](SecretCount rank) {
    rank = SecretCount::Select(any, rank + dictionary.start, {});
    for (int turn = 0; turn < 2; ++turn) rank = SecretCount::Select(rank < size, rank, rank - size);
    return rank;
  };
  const SecretCount first = place(low);
  const SecretCount end = place(high);
  return {first.secret_word(), end.secret_word(), (any & !(first < end)).word_mask()};
}

}  // namespace

// The places before the start hold the greatest entries, and the edge is among those just if the
// first of them precedes it.
SecretCount RankAmongRotated(size_t size, SecretCount start,
                             const std::function<SecretBool(size_t)>& precedes) {
  const SecretBool among_greatest = precedes(0);
  size_t low = 1;
  for (size_t high = size; low < high;) {
    const size_t middle = low + (high - low) / 2;
    const SecretBool early = SecretCount(middle) < start;
    const SecretBool less = precedes(middle);
    const SecretBool passed =
        (among_greatest & early & less) | ((!among_greatest) & (early | less));
    if (ExposeCount(SecretCount::OneIf(passed)) != 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return SecretCount::Select(among_greatest, SecretCount(low + size), SecretCount(low)) - start;
}

NumberRun SearchRun(Context& context, const Dictionary& dictionary, const KeyInterval& interval) {
  context.RequireNotCanceled();
  const KeyPlanes keys = KeysOf(dictionary);
  const auto rank = [&](const KeyPrefix& edge) {
    return RankAmongRotated(dictionary.size(), dictionary.start,
                            [&](size_t place) { return Precedes(keys, place, edge); });
  };
  const SecretCount low = rank(interval.lower);
  return RunOfRanks(dictionary, low, rank(interval.upper), interval.possible);
}

NumberRun CountRun(Context& context, const Dictionary& dictionary, KeyInterval interval) {
  const KeyPlanes keys = KeysOf(dictionary);
  const SecretCount low = CountNonzero(context, Before(context, keys, EdgeOf(interval.lower)));
  const SecretCount high = CountNonzero(context, Before(context, keys, EdgeOf(interval.upper)));
  return RunOfRanks(dictionary, low, high, interval.possible);
}

Plane EntriesWithin(Context& context, const Dictionary& dictionary, KeyInterval interval) {
  const KeyPlanes keys = KeysOf(dictionary);
  const Plane inside = AndNot(context, Before(context, keys, EdgeOf(interval.upper)),
                              Before(context, keys, EdgeOf(interval.lower)));
  return Apply(context, WordOp::kAnd, inside, interval.possible.word_mask());
}

}  // namespace tacit::plain
