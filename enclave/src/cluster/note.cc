#include "cluster/note.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <string_view>

namespace tacit::cluster {
namespace {

constexpr size_t kStateBytes = 5;
constexpr size_t kMaxFailureBytes = 1000;

// The host may name only these. Another could have a client retry, or think that it has committed.
constexpr std::array kFailureStates{sqlstate::kSystemError,   sqlstate::kDataCorrupted,
                                    sqlstate::kOutOfMemory,   sqlstate::kDiskFull,
                                    sqlstate::kLimitExceeded, sqlstate::kInternalError};

}  // namespace

uint64_t NumberReader::Take(uint64_t most) {
  RequireHonest(!at_end() && numbers_[taken_] <= most, "a message is malformed");
  return numbers_[taken_++];
}

Note Note::Parse(const Bytes& flat) {
  std::array<uint64_t, 2> head{};
  RequireHonest(flat.size() >= sizeof head, "a message is cut short");
  std::memcpy(head.data(), flat.data(), sizeof head);
  const auto [verb, count] = head;
  RequireHonest(verb <= static_cast<uint64_t>(Verb::kFailed) &&
                    count <= (flat.size() - sizeof head) / sizeof(uint64_t),
                "a message is malformed");
  Note note{static_cast<Verb>(verb), Numbers(count)};
  const uint8_t* numbers = flat.data() + sizeof head;
  std::copy_n(numbers, count * sizeof(uint64_t), reinterpret_cast<uint8_t*>(note.numbers.data()));
  note.bytes.assign(numbers + count * sizeof(uint64_t), flat.data() + flat.size());
  return note;
}

Note Note::Failure(const Error& error) {
  const std::string text = error.state() + std::string(error.what());
  return {Verb::kFailed, {}, {text.begin(), text.end()}};
}

Bytes Note::Flatten() const {
  Numbers all{static_cast<uint64_t>(verb), numbers.size()};
  all.insert(all.end(), numbers.begin(), numbers.end());
  const auto* start = reinterpret_cast<const uint8_t*>(all.data());
  Bytes flat(start, start + all.size() * sizeof(uint64_t));
  flat.insert(flat.end(), bytes.begin(), bytes.end());
  return flat;
}

void Note::RequireNoFailure() const {
  if (verb != Verb::kFailed) return;
  // It ends up on a client's terminal.
  std::string text;
  for (const uint8_t c : bytes) text += c >= ' ' && c <= '~' ? static_cast<char>(c) : '?';
  text.resize(std::clamp(text.size(), kStateBytes, kMaxFailureBytes));
  const auto* state = std::find(kFailureStates.begin(), kFailureStates.end(),
                                std::string_view(text).substr(0, kStateBytes));
  throw Error(state != kFailureStates.end() ? *state : sqlstate::kSystemError,
              "The cluster reports: " + text.substr(kStateBytes));
}

void RequireHonest(bool holds, const char* what) {
  if (holds) return;
  throw Error(sqlstate::kDataCorrupted,
              std::string("The job failed its check: ") + what +
                  ". The cluster is faulty or dishonest; distribute=never does without it.");
}

}  // namespace tacit::cluster
