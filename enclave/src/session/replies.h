// The engine's messages. A header holds only what the host may learn.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "platform/error.h"
#include "platform/hardware.h"
#include "platform/secret.h"
#include "relation/context.h"
#include "relation/relation.h"
#include "session/channel.h"
#include "storage/identity.h"
#include "storage/table.h"

namespace tacit {

// The secret start of the body of `done`.
constexpr size_t kOutcomeWords = 4;

// What a statement did, besides its faults and reveals.
struct Outcome {
  std::map<TableId, size_t> slots;  // Of the tables that it used.
  SecretCount rows_written;
  // Rows that wait for an autocommit statement's commit, since they may show values of sequences,
  // and other commits, that only then are durable.
  std::optional<Relation> late_rows = std::nullopt;
};

Message WelcomeReply(const std::optional<Identity>& identity);
Message EvidenceReply(const Evidence& evidence);
Message AdmittedReply(const Key& ticket);
Message DoneReply(Context& context, const Outcome& outcome);
Message StepReply(const StepReport& report);
Message StaleReply();
Message HeadReply(const CommitId& head);
Message DivergedReply(const CommitId& head);
// Of a backup's file. The bytes are whole words.
Message PieceReply(FileId file, uint64_t offset, const uint8_t* from, size_t bytes);
Message ErrorReply(const Error& error);

// Some of the slots. The words of a dead row or a NULL, which could be anything, are zeroed.
// Leaks: the range and the widths.
Message RowsReply(const Relation& rows, size_t first_slot, size_t slots);

}  // namespace tacit
