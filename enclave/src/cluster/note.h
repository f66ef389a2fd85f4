// What an engine and its host say to each other about a job. All of it is public, and none of it is
// trusted.
//
// A note is a verb, a count and that many numbers, each of 64 bits and little-endian, and then any
// bytes. Except in kIntroduce and the answers, the first number is the job's. The answer is kDone
// unless it says otherwise here, or kFailed, whose bytes are an SQLSTATE and a message.
//
// From the server's engine, with their further numbers:
// - kSource: node, flow, partition, file.
// - kCache: node, scan. The node is that scan, and if it is new its kSource notes came first. The
//   answer has the bytes of scans that the host will keep.
// - kStage: node, flow, tasks, receivers, and the nodes that it reads. Its bytes are the sealed
//   script.
// - kCollect: node, first task, tasks, first file. It is answered at once.
// - kWait: none. Within 50 ms the answer is kPending; kKnock with a caller and a worker's bytes; or
//   kDone with each collected file's size.
// - kAnswer: the caller. Its bytes are TLS records.
// - kEnd: the scans to remove.
//
// To a worker's engine:
// - kIntroduce: none. The answer has the evidence's length, then the evidence and its endorsements.
//   That is a caller's first knock.
// - kHandshake: none. Its bytes are TLS records. The answer is kPending with TLS records, or kDone
//   once the worker has the job's number, key and plan.
// - kRun: node, partition, attempt, first output file, then the file and size of the script and of
//   each input. The answer has each output's receiver.
// - kForget: none. Running tasks fail.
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
