// What a session has drawn from sequences, for currval and lastval.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "access/names.h"
#include "platform/secret.h"
#include "storage/sequence.h"

namespace tacit {

struct DrawnValue {
  SecretBool exists;  // A draw for no live row leaves none.
  uint64_t secret_bits = 0;
  std::weak_ptr<Counter> source = {};  // After a rollback, its id may be another's.
  SecretBool latest = {};              // Whether its sequence was the last to be drawn on.
};

// By sequence. The last from any is under kAnySequence.
using DrawnValues = std::map<TableId, DrawnValue>;
constexpr TableId kAnySequence = 0;

}  // namespace tacit
