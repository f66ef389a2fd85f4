#include "storage/sequence.h"

namespace tacit {
namespace {

constexpr uint64_t kSignBit = uint64_t{1} << 63;

SecretBool UnsignedLess(uint64_t a, uint64_t b) {
  const uint64_t borrows = (~a & b) | ((~a | b) & (a - b));
  return SecretBool::Nonzero(borrows & kSignBit);
}

SecretBool SignedLess(uint64_t a, uint64_t b) { return UnsignedLess(a ^ kSignBit, b ^ kSignBit); }

}  // namespace

std::shared_ptr<const Sequences> NoSequences() {
  static const auto none = std::make_shared<const Sequences>();
  return none;
}

SecretBool Advance(const SequenceOptions& options, SecretBool wanted, SequencePosition& position) {
  const SecretBool descends = SecretBool::Nonzero(options.increment & kSignBit);
  const uint64_t room =
      SelectBits(descends, position.value - options.least, options.most - position.value);
  const uint64_t stride = SelectBits(descends, 0 - options.increment, options.increment);
  // A rollback of wider bounds leaves the position where it was.
  const SecretBool beyond = (descends & SignedLess(position.value, options.least)) |
                            (!descends & SignedLess(options.most, position.value));
  const SecretBool at_end = beyond | UnsignedLess(room, stride);
  const uint64_t next = SelectBits(at_end, SelectBits(descends, options.most, options.least),
                                   position.value + options.increment);

  const SecretBool steps = wanted & SecretBool::Nonzero(position.called);
  const SecretBool exhausted = steps & at_end & !SecretBool::Nonzero(options.cycles);
  position = {SelectBits(steps & !exhausted, next, position.value),
              position.called | wanted.mask()};
  return exhausted;
}

SecretBool MoveTo(const SequenceOptions& options, SecretBool wanted, SequencePosition target,
                  SequencePosition& position) {
  const SecretBool outside =
      SignedLess(target.value, options.least) | SignedLess(options.most, target.value);
  const SecretBool moves = wanted & !outside;
  position = {SelectBits(moves, target.value, position.value),
              SelectBits(moves, target.called, position.called)};
  return wanted & outside;
}

}  // namespace tacit
