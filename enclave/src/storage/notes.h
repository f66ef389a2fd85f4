// What clients keep about the things in a schema: comments, and the texts of checks and views. The
// engine stores each note as secret words, and never reads one.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include "access/names.h"
#include "platform/limits.h"

namespace tacit {

// Of all notes together. Every client is sent them with the catalog.
constexpr size_t kMaxNotesBytes = size_t{32} << 20;
constexpr TableId kSchemaNote = 0;

using NoteWords = std::shared_ptr<const std::vector<Word>>;

// By the id of a table or a sequence, or kSchemaNote. Any other id is that of a view, which is
// nothing but its note.
using Notes = std::map<TableId, NoteWords>;

inline std::shared_ptr<const Notes> NoNotes() {
  static const auto none = std::make_shared<const Notes>();
  return none;
}

}  // namespace tacit
