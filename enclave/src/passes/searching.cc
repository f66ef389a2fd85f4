#include "passes/searching.h"

#include <algorithm>
#include <vector>

#include "kernels/searching.h"
#include "passes/chunks.h"
#include "passes/masks.h"

namespace tacit {
namespace {

// As SortedRows has them.
std::vector<Word> PivotsOf(const Plane& key, Word flip) {
  const ReadPins words(key, 0);
  std::vector<Word> pivots(kTableWords, words[0][0] ^ flip);
  for (size_t step = PowerOfTwoUp(key.rows()) / 2; step > 0; step /= 2) {
    for (size_t i = 0; i < RoundUp(PivotsAt(step, key.rows()), kTableWords); ++i) {
      pivots.push_back(words[0][std::min((2 * i + 1) * step, key.rows() - 1)] ^ flip);
    }
  }
  return pivots;
}

}  // namespace

Planes SearchPlanes(Context& context, const Planes& probes, const KeyFlips& flips,
                    const Planes& sorted) {
  const size_t keys = probes.size();
  const size_t rows = sorted[0].rows();
  std::vector<std::vector<Word>> pivots(keys);
  std::vector<const Word*> starts(keys);
  for (size_t key = 0; key < keys; ++key) {
    pivots[key] = PivotsOf(sorted[key], flips[key]);
    starts[key] = pivots[key].data();
  }
  const ReadPins payload(From(sorted, keys + 1), 0);
  const SortedRows table{{starts.data(), keys, pivots[0].size()},
                         AsTile(payload, rows),
                         (SecretCount(rows) - CountNonzero(context, sorted[keys])).secret_word()};

  const Chunking chunking = probes[0].chunking();
  Planes answers = AllocatePlanes(context.pool(), 1 + payload.size(), chunking.rows);
  context.ParallelFor(chunking.chunks(), [&](size_t chunk) {
    const ReadPins in(probes, chunk);
    const WritePins out(answers, chunk);
    const size_t padded = chunking.PaddedRowsIn(chunk);
    context.kernels<SearchingKernels>().search(AsTile(in, padded), flips.data(), table,
                                               AsTile(out, padded));
  });
  return answers;
}

}  // namespace tacit
