#include "passes/searching.h"

#include <algorithm>
#include <map>

#include "passes/word_rows.h"

namespace tacit {
namespace {

using Searching = MachineTest;
TACIT_ON_EVERY_SETUP(Searching);

TEST_P(Searching, FindsTheLastMaskedRowOfEachKey) {
  Seeded random(5);
  for (const size_t count : {1, 2, 3, 9, 16, 17, 64, 65, 333, 2049, 8192}) {
    const size_t keys = 1 + count % 4;
    const auto draw = [&] {
      WordRow key(keys);
      for (Word& word : key) word = static_cast<Word>(random.Below(2 + count / keys / keys)) - 3;
      return key;
    };
    WordRows sorted(count);
    std::generate(sorted.begin(), sorted.end(), draw);
    std::sort(sorted.begin(), sorted.end());
    const size_t unmasked = random.Below(count / 2 + 2);
    std::map<WordRow, Word> payloads;
    for (size_t row = 0; row < count; ++row) {
      const Word payload = random.AnyWord();
      if (row >= unmasked) payloads[sorted[row]] = payload;
      sorted[row].insert(sorted[row].end(), {row >= unmasked ? kAllOnes : 0, payload});
    }
    WordRows probes(count == 9 ? kChunkRows + 5 : 200);
    std::generate(probes.begin(), probes.end(), draw);

    const WordRows answers =
        ToRows(SearchPlanes(context, ToPlanes(*this, probes, keys), KeyFlips(keys, kUnsignedOrder),
                            ToPlanes(*this, sorted, keys + 2)));
    for (size_t row = 0; row < probes.size(); ++row) {
      const auto found = payloads.find(probes[row]);
      ASSERT_EQ(answers[row], found == payloads.end() ? (WordRow{0, answers[row][1]})
                                                      : (WordRow{kAllOnes, found->second}))
          << "probe " << row << " among " << count;
    }
  }
}

}  // namespace
}  // namespace tacit
