// What an engine and its host say to each other about a job. All of it is public, and none of it is
// trusted. docs/reference/protocol.md gives each note's fields.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "platform/error.h"

namespace tacit::cluster {

using Numbers = std::vector<uint64_t>;
using Bytes = std::vector<uint8_t>;

// A note's first number, in the order of Note.java.
enum class Verb : uint8_t {
  // From the server's engine.
  kSource,
  kCache,
  kStage,
  kCollect,
  kWait,
  kAnswer,
  kEnd,
  // To a worker's.
  kIntroduce,
  kHandshake,
  kRun,
  kForget,
  // Answers.
  kDone,
  kPending,
  kKnock,
  kFailed,
};

// Takes numbers in turn, and refuses to pass the last.
class NumberReader {
 public:
  explicit NumberReader(const Numbers& numbers) : numbers_(numbers) {}

  bool at_end() const { return taken_ == numbers_.size(); }
  uint64_t Take(uint64_t most = ~uint64_t{0});
  bool TakeFlag() { return Take(1) != 0; }

 private:
  const Numbers& numbers_;
  size_t taken_ = 0;
};

struct Note {
  static Note Parse(const Bytes& flat);
  static Note Failure(const Error& error);

  Bytes Flatten() const;
  // Throws what a failure tells of.
  void RequireNoFailure() const;

  Verb verb;
  Numbers numbers = {};
  Bytes bytes = {};
};

// For the checks of what has passed through the cluster.
void RequireHonest(bool holds, const char* what);

}  // namespace tacit::cluster
