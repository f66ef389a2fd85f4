// Measures how full an ORAM's stash gets, for the bound in docs/reference/indexes.md.
//
//   stash_census BLOCKS ACCESSES RUN
//
// A full ORAM is read in a cycle, which is the worst order, RUN blocks at a time.
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "oram/oram.h"
#include "support/memory_host.h"

namespace tacit {
namespace {

// For each size, the number of writes after which the stash had that many blocks.
std::vector<uint64_t> Census(size_t blocks, uint64_t accesses, size_t run) {
  MemoryHost host;
  PagePool pool(host, kDefaultMemoryBytes);
  Workers workers;
  Oram oram({host, pool, workers, SupportedIsas().back()}, {blocks, 1});
  std::vector<uint64_t> times(kStashBlocks + 1);
  std::vector<BlockAddress> addresses(blocks);
  Word payload = 0;
  for (BlockAddress& address : addresses) address = oram.Put(!SecretBool(), &payload);
  for (uint64_t first = 0; first < accesses; first += run) {
    for (size_t i = 0; i < run; ++i) oram.Take(addresses[(first + i) % blocks], &payload);
    for (size_t i = 0; i < run; ++i) {
      addresses[(first + i) % blocks] = oram.Put(!SecretBool(), &payload);
      oram.Settle();
      ++times[oram.CountStashed().secret_bits()];
    }
  }
  return times;
}

}  // namespace
}  // namespace tacit

int main(int count, char** arguments) {
  if (count != 4) {
    std::puts("Usage: stash_census BLOCKS ACCESSES RUN");
    return 2;
  }
  const uint64_t accesses = std::stoull(arguments[2]);
  const std::vector<uint64_t> times =
      tacit::Census(std::stoull(arguments[1]), accesses, std::stoull(arguments[3]));
  uint64_t at_least = 0;
  for (size_t size = times.size() - 1; size > 0; --size) {
    at_least += times[size];
    if (at_least == 0) continue;
    std::printf("%zu or more blocks: 2^%.1f\n", size,
                std::log2(static_cast<double>(at_least) / static_cast<double>(accesses)));
  }
}
