// The surroundings of one partition's rows. They answer from what earlier stages have found. Past
// that they throw the next question, which further stages then answer for all the partitions. So a
// window's code runs unchanged, and again for each question.
// Leaks: the slots, the widths and the kinds of route.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "cluster/shards.h"
#include "operators/surroundings.h"

namespace tacit::cluster {

// Adds the stages that give each row its answer, from each row's part of the question.
using Answerer = std::function<Shards(Job&, const Shards& asked)>;

struct Question : std::exception {
  Question(Relation asked, Answerer how)
      : rows(std::move(asked)), answerer(std::make_shared<const Answerer>(std::move(how))) {}

  Relation rows;
  std::shared_ptr<const Answerer> answerer;
};
// Open Enclave's C++ runtime aligns a thrown object to 8 bytes, where its std::function needs 16.
static_assert(alignof(Question) <= 8);

class PartSurroundings final : public Surroundings {
 public:
  // For the task's partition of `all`, which has so many slots.
  PartSurroundings(const Task& task, const Shards& all, size_t slots, Portions answers);

  size_t all_slots() const override { return all_slots_; }
  const Plane& numbers() const override { return numbers_; }

  // Cost: two stages.
  Span RunsOf(const Planes& keys) override;
  // Cost: one stage, or a lookup if the route does not say where to look.
  Planes Fetch(const Places& places, const Planes& planes) override;
  // Cost: one stage.
  std::vector<Planes> Scan(const Plane& heads, const std::vector<Foldable>& values) override;
  // Cost: two sorts each.
  std::vector<Planes> Slide(const Span& span, const std::vector<Foldable>& values) override;
  Plane CountKeys(const Relation& rows, SortKey direction, Side side) override;

 private:
  Planes Ask(const Relation& rows, const Answerer& answerer);
  Planes Ask(const Planes& planes, const Answerer& answerer);

  Context& context_;
  const size_t all_slots_;
  const Plane numbers_;
  const Portions answers_;
  size_t asked_ = 0;
};

}  // namespace tacit::cluster
