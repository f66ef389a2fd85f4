#include "session/replies.h"

#include <cstring>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "crypto/base64.h"
#include "session/header_text.h"

namespace tacit {
namespace {

using nlohmann::json;
using std::to_string;

// As Host.Reason spells them in Java. With no default, the compiler tells of one that is missing.
const char* NameOf(Reason reason) {
  switch (reason) {
    case Reason::kLiveRows:
      return "LIVE_ROWS";
    case Reason::kJoinPairs:
      return "JOIN_PAIRS";
    case Reason::kManyGroups:
      return "MANY_GROUPS";
    case Reason::kTextWidth:
      return "TEXT_WIDTH";
    case Reason::kVacuumedRows:
      return "VACUUMED_ROWS";
    case Reason::kWriteFailed:
      return "WRITE_FAILED";
    case Reason::kWrongKey:
      return "WRONG_KEY";
    case Reason::kWrongLogin:
      return "WRONG_LOGIN";
    case Reason::kDenied:
      return "DENIED";
    case Reason::kIndexRange:
      return "INDEX_RANGE";
    case Reason::kOramLeaf:
      return "ORAM_LEAF";
    case Reason::kStashOverflow:
      return "STASH_OVERFLOW";
    case Reason::kCascadedRows:
      return "CASCADED_ROWS";
    case Reason::kEncryptedAccess:
      return "ENCRYPTED_ACCESS";
    case Reason::kDictionaryEntries:
      return "DICTIONARY_ENTRIES";
  }
  return "";
}

std::string Hex(const DatabaseId& id) {
  std::string hex;
  for (const uint8_t byte : id) {
    for (const int digit : {byte / 16, byte % 16}) hex += "0123456789abcdef"[digit];
  }
  return hex;
}

template <typename Bytes>
std::string Base64(const Bytes& bytes) {
  return ToBase64(bytes.data(), bytes.size());
}

// It has the same length whatever the commit.
std::string Base64(const CommitId& commit) { return ToBase64(&commit, sizeof commit); }

// The headers that every statement gets are spelled out, which is several times quicker than
// building their JSON. They hold only numbers and fixed words.
template <typename Items, typename Spell>
std::string List(const Items& items, Spell spell) {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += ',';
    text += spell(item);
  }
  return text + ']';
}

std::string SpellSize(const std::pair<const TableId, size_t>& size) {
  return R"({"table":)" + to_string(size.first) + R"(,"slots":)" + to_string(size.second) + '}';
}

std::string SpellReveal(const Revealed& reveal) {
  return R"({"step":)" + to_string(reveal.step) + R"(,"reason":")" + NameOf(reveal.reason) +
         R"(","value":)" + to_string(reveal.value) + '}';
}

std::string SpellColumn(const ColumnLayout& column) {
  return R"({"type":{"kind":")" + std::string(NameOf(column.type.kind)) + R"(","precision":)" +
         to_string(column.type.precision) + R"(,"scale":)" + to_string(column.type.scale) +
         R"(},"nullable":)" + (column.nullable ? "true" : "false") + R"(,"words":)" +
         to_string(column.words) + '}';
}

// Appends some rows of a plane, with zeros where `keep` has them.
const Word* AppendMasked(std::vector<Word>& body, const Plane& plane, size_t first_row,
                         const std::vector<Word>& keep) {
  body.resize(body.size() + keep.size());
  Word* words = body.data() + body.size() - keep.size();
  plane.Read(first_row, keep.size(), words);
  for (size_t i = 0; i < keep.size(); ++i) words[i] &= keep[i];
  return words;
}

}  // namespace

Message WelcomeReply(const std::optional<Identity>& identity) {
  return {Print({{"type", "welcome"},
                 {"databaseId", identity ? json(Hex(identity->id)) : json()},
                 {"keySalt", identity ? json(Base64(identity->key_salt)) : json()}})};
}

Message EvidenceReply(const Evidence& evidence) {
  return {Print({{"type", "evidence"},
                 {"evidence", Base64(evidence.evidence)},
                 {"endorsements", Base64(evidence.endorsements)}})};
}

Message AdmittedReply(const Key& ticket) {
  std::vector<Word> body(ticket.bytes.size() / sizeof(Word));
  std::memcpy(body.data(), ticket.bytes.data(), ticket.bytes.size());
  return {Print({{"type", "admitted"}}), std::move(body)};
}

Message DoneReply(Context& context, const Outcome& outcome) {
  const Faults& faults = context.faults();
  const uint64_t written =
      SecretCount::Select(faults.any(), {}, outcome.rows_written).secret_bits();
  return {R"({"type":"done","sizes":)" + List(outcome.slots, SpellSize) + R"(,"revealed":)" +
              List(context.revealed(), SpellReveal) + '}',
          {faults.secret_bits(), faults.secret_detail(), static_cast<Word>(written),
           static_cast<Word>(written >> 32)}};
}

Message StepReply(const StepReport& report) {
  const auto quote = [](const char* method) { return '"' + std::string(method) + '"'; };
  return {R"({"type":"step","step":)" + to_string(report.step) + R"(,"slots":)" +
          to_string(report.slots) + R"(,"methods":)" + List(report.methods, quote) + '}'};
}

Message StaleReply() { return {Print({{"type", "stale"}})}; }

Message HeadReply(const CommitId& head) {
  return {R"({"type":"head","commit":")" + Base64(head) + R"("})"};
}

Message DivergedReply(const CommitId& head) {
  return {Print({{"type", "diverged"}, {"commit", Base64(head)}})};
}

Message PieceReply(FileId file, uint64_t offset, const uint8_t* from, size_t bytes) {
  std::vector<Word> body(bytes / sizeof(Word));
  std::memcpy(body.data(), from, body.size() * sizeof(Word));
  return {Print({{"type", "piece"},
                 {"kind", static_cast<int>(file.kind)},
                 {"number", file.number},
                 {"offset", offset}}),
          std::move(body)};
}

Message ErrorReply(const Error& error) {
  return {Print({{"type", "error"}, {"state", error.state()}, {"message", error.what()}})};
}

Message RowsReply(const Relation& rows, size_t first_slot, size_t slots) {
  const Layout layout = LayoutOf(rows);
  std::vector<Word> live(slots);
  rows.live.Read(first_slot, slots, live.data());
  std::vector<Word> body = live;
  body.reserve((1 + layout.planes()) * slots);
  for (const Column& column : rows.columns) {
    std::vector<Word> has_value = live;
    if (column.nullable()) {
      const Word* nulls = AppendMasked(body, column.nulls, first_slot, live);
      for (size_t i = 0; i < slots; ++i) has_value[i] &= ~nulls[i];
    }
    for (const Plane& plane : column.words) AppendMasked(body, plane, first_slot, has_value);
  }
  return {R"({"type":"rows","layout":{"count":)" + to_string(slots) + R"(,"columns":)" +
              List(layout.columns, SpellColumn) + "}}",
          std::move(body)};
}

}  // namespace tacit
