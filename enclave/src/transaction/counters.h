// A transaction's use of sequences. It takes no lock that outlasts a call, and is not rolled back.
//
// No value is shown to a client before a durable mark lies past it, so none comes twice. When marks
// are written depends on the slots that were drawn for, never on which were live.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>

#include "relation/context.h"
#include "storage/table.h"
#include "transaction/database.h"

namespace tacit {

class Counters {
 public:
  // Whether a client may see the values before their transaction has committed. If not, the mark
  // can wait for that commit.
  enum class Shown { kAtOnce, kAfterCommit };

  using Move = std::function<void(SequencePosition&)>;

  explicit Counters(Database& database) : database_(database) {}

  // `move` advances the sequence up to `draws` times.
  // Leaks: the draws.
  void Draw(Context& context, const Snapshot& snapshot, TableId id,
            const std::shared_ptr<Sequence>& sequence, size_t draws, Shown shown, const Move& move);
  // `move` may put it anywhere.
  void Set(Context& context, const Snapshot& snapshot, TableId id,
           const std::shared_ptr<Sequence>& sequence, const Move& move);

  bool has_marks() const { return !waiting_.empty(); }
  // For a commit on top of `newest`, whose schema is settled.
  void AddMarks(const Snapshot& newest, ChangeSet& changes) const;

 private:
  struct Marked {
    TableId id;
    std::shared_ptr<Counter> counter;
    SequenceMark mark;
  };

  static void AddMark(const Marked& marked, const Snapshot& newest, ChangeSet& changes);
  // The caller holds the counter's mutex.
  void Mark(Context& context, const Snapshot& snapshot, TableId id,
            const std::shared_ptr<Sequence>& sequence, SequencePosition position, size_t ahead,
            Shown shown);

  Database& database_;
  std::map<const Counter*, Marked> waiting_;
};

}  // namespace tacit
