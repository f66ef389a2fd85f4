// Sequences. Their options and their positions are secret: a position counts live rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "access/names.h"
#include "platform/secret.h"

namespace tacit {

// The bits of signed numbers.
struct SequenceOptions {
  uint64_t start;
  uint64_t increment;
  uint64_t least;
  uint64_t most;
  uint64_t cycles;  // Unless it is zero.
};

struct SequencePosition {
  uint64_t value;
  uint64_t called;  // A mask. Until then the value is the next to be given, not the last.
};

// Where a sequence goes on after a restart.
struct SequenceMark {
  SequencePosition position;
  uint64_t serial = 0;  // Orders the marks since the engine started.
};

struct Sequence;

// Where a sequence stands. All transactions share it, and none rolls it back.
struct Counter {
  std::mutex mutex;
  std::optional<SequencePosition> position;  // From its first use since the engine started.
  size_t reserved = 0;                       // Draws that a durable mark is known to cover,
  std::weak_ptr<Sequence> reserved_for;      // if they are made with these options.
  size_t draws = 0;                          // Live or not.
  uint64_t marks = 0;
};

// ALTER SEQUENCE makes another, which has the same counter unless it restarts.
struct Sequence {
  Sequence(const Name& given_name, const SequenceOptions& given_options, TableId given_owner,
           std::shared_ptr<Counter> given_counter = std::make_shared<Counter>())
      : name(given_name),
        options(given_options),
        owner(given_owner),
        counter(std::move(given_counter)) {}

  const Name name;
  const SequenceOptions options;
  const TableId owner;  // The table that it is dropped with, or zero.
  const std::shared_ptr<Counter> counter;
};

// They share their ids with tables.
using Sequences = std::map<TableId, std::shared_ptr<Sequence>>;

std::shared_ptr<const Sequences> NoSequences();

// Moves on to the next value if `wanted`, and gives whether there was none.
// Leaks: nothing.
SecretBool Advance(const SequenceOptions& options, SecretBool wanted, SequencePosition& position);

// Moves to `target` if `wanted`, and gives whether that was out of bounds.
// Leaks: nothing.
SecretBool MoveTo(const SequenceOptions& options, SecretBool wanted, SequencePosition target,
                  SequencePosition& position);

inline uint64_t SelectBits(SecretBool which, uint64_t if_true, uint64_t if_false) {
  return SecretCount::Select(which, SecretCount(if_true), SecretCount(if_false)).secret_bits();
}

}  // namespace tacit
