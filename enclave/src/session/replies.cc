#include "session/replies.h"

#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "crypto/base64.h"
#include "session/header_text.h"

namespace tacit {
namespace {

using nlohmann::json;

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

std::vector<Word> WordsOf(const void* from, size_t bytes) {
  std::vector<Word> words(bytes / sizeof(Word));
  std::memcpy(words.data(), from, words.size() * sizeof(Word));
  return words;
}

// The headers that every statement gets are spelled out, which is several times quicker than
// building their JSON. They hold only numbers and fixed words.
class Spelling {
 public:
  Spelling() { text_.reserve(kUsualHeaderBytes); }

  Spelling& operator<<(std::string_view words) {
    text_ += words;
    return *this;
  }

  template <typename Number, typename = std::enable_if_t<std::is_integral_v<Number>>>
  Spelling& operator<<(Number number) {
    return *this << std::to_string(number);
  }

  template <typename Items, typename Spell>
  Spelling& List(const Items& items, Spell spell) {
    text_ += '[';
    for (const auto& item : items) {
      if (text_.back() != '[') text_ += ',';
      spell(*this, item);
    }
    return *this << "]";
  }

  std::string Take() { return std::move(text_); }

 private:
  static constexpr size_t kUsualHeaderBytes = 512;

  std::string text_;
};

void SpellReveal(Spelling& text, const Revealed& reveal) {
  text << R"({"step":)" << reveal.step << R"(,"reason":")" << NameOf(reveal.reason)
       << R"(","value":)" << reveal.value << "}";
}

void SpellColumn(Spelling& text, const ColumnLayout& column) {
  text << R"({"type":{"kind":")" << NameOf(column.type.kind) << R"(","precision":)"
       << column.type.precision << R"(,"scale":)" << column.type.scale << R"(},"nullable":)"
       << (column.nullable ? "true" : "false") << R"(,"words":)" << column.words << "}";
}

void SpellMethod(Spelling& text, const char* method) { text << "\"" << method << "\""; }

// The live mask and then the planes of some slots, with zeros for dead rows and for NULLs' values.
std::vector<Word> BodyOf(const Relation& rows, size_t planes, size_t first_slot, size_t slots) {
  std::vector<Word> body((1 + planes) * slots);
  const Word* live = body.data();
  Word* next = body.data();
  const auto append = [&](const Plane& plane, const Word* nulls) {
    plane.Read(first_slot, slots, next);
    for (size_t i = 0; i < slots; ++i) next[i] &= live[i];
    for (size_t i = 0; nulls != nullptr && i < slots; ++i) next[i] &= ~nulls[i];
    return std::exchange(next, next + slots);
  };
  append(rows.live, nullptr);
  for (const Column& column : rows.columns) {
    const Word* nulls = column.nullable() ? append(column.nulls, nullptr) : nullptr;
    for (const Plane& plane : column.words) append(plane, nulls);
  }
  return body;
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
  return {Print({{"type", "admitted"}}), WordsOf(ticket.bytes.data(), ticket.bytes.size())};
}

Message DoneReply(Context& context, const Outcome& outcome) {
  const Faults& faults = context.faults();
  const uint64_t written =
      SecretCount::Select(faults.any(), {}, outcome.rows_written).secret_bits();
  Spelling header;
  header << R"({"type":"done","revealed":)";
  header.List(context.revealed(), SpellReveal) << "}";
  std::vector<Word> body;
  body.reserve(kOutcomeWords + 2 * outcome.slots.size());
  body = {faults.secret_bits(), faults.secret_detail(), static_cast<Word>(written),
          static_cast<Word>(written >> 32)};
  for (const auto& [table, slots] : outcome.slots) {
    body.insert(body.end(), {table, static_cast<Word>(slots)});
  }
  return {header.Take(), std::move(body)};
}

Message StepReply(const StepReport& report) {
  Spelling header;
  header << R"({"type":"step","step":)" << report.step << R"(,"slots":)" << report.slots
         << R"(,"methods":)";
  header.List(report.methods, SpellMethod) << "}";
  return {header.Take()};
}

Message StaleReply() { return {Print({{"type", "stale"}})}; }

Message HeadReply(const CommitId& head) {
  return {R"({"type":"head"})", WordsOf(&head, sizeof head)};
}

Message DivergedReply(const CommitId& head) {
  return {Print({{"type", "diverged"}}), WordsOf(&head, sizeof head)};
}

Message PieceReply(FileId file, uint64_t offset, const uint8_t* from, size_t bytes) {
  return {Print({{"type", "piece"},
                 {"kind", static_cast<int>(file.kind)},
                 {"number", file.number},
                 {"offset", offset}}),
          WordsOf(from, bytes)};
}

Message ErrorReply(const Error& error) {
  return {Print({{"type", "error"}, {"state", error.state()}, {"message", error.what()}})};
}

Message RowsReply(const Relation& rows, size_t first_slot, size_t slots) {
  const Layout layout = LayoutOf(rows);
  Spelling header;
  header << R"({"type":"rows","layout":{"count":)" << slots << R"(,"columns":)";
  header.List(layout.columns, SpellColumn) << "}}";
  return {header.Take(), BodyOf(rows, layout.planes(), first_slot, slots)};
}

}  // namespace tacit
