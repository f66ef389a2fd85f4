// Decrypts some words, sorts them with the engine, and then leaks one in the way that the argument
// names. That valgrind reports it shows that decryption marks bytes and that kernels keep the mark.
#include <array>
#include <cstdio>
#include <string>

#include "crypto/aead.h"
#include "operators/sort.h"
#include "passes/splice.h"
#include "support/test_machine.h"

namespace tacit {
namespace {

Word LeastDecryptedWord() {
  std::array<Word, 3> words = {3, 1, 2};
  std::array<uint8_t, sizeof words + kTagBytes> sealed{};
  const Key key = Key::Random();
  Seal(key, 1, words.data(), sizeof words, sealed.data());
  if (!Unseal(key, 1, sealed.data(), sizeof words, words.data())) std::abort();

  TestMachine test({SupportedIsas().back(), false});
  Context context(test.machine);
  const Plane plane = Plane::Allocate(test.pool, words.size());
  plane.Write(0, words.size(), words.data());
  const Relation rows =
      DenseRelation(test.pool, words.size(), {{{TypeKind::kInteger}, {plane}, {}}});
  return WordAt(Sort(context, rows, {{0}}).columns[0].words[0], 0);
}

__attribute__((noinline)) void BranchOn(Word secret) {
  if (secret == 1) std::puts("one");
}

__attribute__((noinline)) void IndexBy(Word secret) {
  static std::array<volatile Word, 4> table;
  table[secret % table.size()] = 1;
}

}  // namespace
}  // namespace tacit

int main(int argc, char** argv) {
  const std::string leak = argc > 1 ? argv[1] : "";
  const tacit::Word secret = tacit::LeastDecryptedWord();
  if (leak == "branch") tacit::BranchOn(secret);
  if (leak == "address") tacit::IndexBy(secret);
  return tacit::Unmarked(secret) == 1 ? 0 : 2;
}
