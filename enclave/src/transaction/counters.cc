#include "transaction/counters.h"

#include <algorithm>
#include <mutex>

namespace tacit {
namespace {

// An id that a rolled-back transaction took is given out again, so it does not say which it is.
bool Holds(const Schema& schema, TableId id, const std::shared_ptr<Counter>& counter) {
  const auto found = schema.sequences->find(id);
  return found != schema.sequences->end() && found->second->counter == counter;
}

// Until its first use, every snapshot has the same mark.
SequencePosition PositionOf(const Snapshot& snapshot, TableId id, const Sequence& sequence) {
  if (sequence.counter->position) return *sequence.counter->position;
  const auto mark = snapshot.marks.find(id);
  return mark != snapshot.marks.end() ? mark->second.position
                                      : SequencePosition{sequence.options.start, 0};
}

}  // namespace

void Counters::Draw(Context& context, const Snapshot& snapshot, TableId id,
                    const std::shared_ptr<Sequence>& sequence, size_t draws, Shown shown,
                    const Move& move) {
  Counter& counter = *sequence->counter;
  const std::lock_guard lock(counter.mutex);
  SequencePosition position = PositionOf(snapshot, id, *sequence);
  move(position);
  counter.position = position;
  counter.draws += draws;
  if (counter.reserved_for.lock() != sequence) counter.reserved = 0;
  if (draws <= counter.reserved) {
    counter.reserved -= draws;
    return;
  }
  const size_t ahead = std::clamp(counter.draws, kMinSequenceReserve, kMaxSequenceReserve);
  Mark(context, snapshot, id, sequence, position, ahead, shown);
}

void Counters::Set(Context& context, const Snapshot& snapshot, TableId id,
                   const std::shared_ptr<Sequence>& sequence, const Move& move) {
  const std::lock_guard lock(sequence->counter->mutex);
  SequencePosition position = PositionOf(snapshot, id, *sequence);
  move(position);
  sequence->counter->position = position;
  Mark(context, snapshot, id, sequence, position, 0, Shown::kAtOnce);
}

void Counters::AddMarks(const Snapshot& newest, ChangeSet& changes) const {
  for (const auto& [counter, marked] : waiting_) AddMark(marked, newest, changes);
}

void Counters::AddMark(const Marked& marked, const Snapshot& newest, ChangeSet& changes) {
  const auto last = newest.marks.find(marked.id);
  const bool overtaken = Holds(newest.schema, marked.id, marked.counter) &&
                         last != newest.marks.end() && last->second.serial > marked.mark.serial;
  if (!overtaken && Holds(changes.schema, marked.id, marked.counter)) {
    changes.marks[marked.id] = marked.mark;
  }
}

void Counters::Mark(Context& context, const Snapshot& snapshot, TableId id,
                    const std::shared_ptr<Sequence>& sequence, SequencePosition position,
                    size_t ahead, Shown shown) {
  Counter& counter = *sequence->counter;
  counter.reserved = 0;
  Marked marked{id, sequence->counter, {position, ++counter.marks}};
  // A counter that is new in this transaction will not outlive it without that commit.
  if (shown == Shown::kAfterCommit || !Holds(snapshot.schema, id, marked.counter)) {
    waiting_[&counter] = marked;
    return;
  }
  // Options that are not committed must not take a durable mark out of the committed bounds.
  if (snapshot.schema.sequences->at(id) != sequence) ahead = 0;
  for (size_t i = 0; i < ahead; ++i) {
    Advance(sequence->options, !SecretBool(), marked.mark.position);
  }
  const auto prepare = [&](const Snapshot& newest, ChangeSet& changes) {
    changes.schema = newest.schema;
    AddMark(marked, newest, changes);
  };
  database_.Commit(context, snapshot, {}, prepare, [] {});
  counter.reserved = ahead;
  counter.reserved_for = sequence;
}

}  // namespace tacit
