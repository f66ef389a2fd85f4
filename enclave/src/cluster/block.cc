#include "cluster/block.h"

#include <openssl/crypto.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "cluster/note.h"
#include "crypto/aead.h"
#include "storage/layout.h"

namespace tacit::cluster {
namespace {

using DigestWords = std::array<uint64_t, sizeof(Digest) / sizeof(uint64_t)>;

constexpr size_t kKeyWords = sizeof(Key) / sizeof(Word);

// The label's digest covers a fresh salt, so no two blocks share a key.
Key PageKey(const Key& key, const Digest& label) { return DeriveKey(key, label, "tacit block"); }

Digest ChainOf(RecordKind kind) { return {static_cast<uint8_t>(kind)}; }

RecordReader ReaderOf(RecordKind kind, Host& host, const Key& key, const FileEntry& file) {
  return {host, key, file, 0, ChainOf(kind)};
}

// Plane by plane, each chunk's exact rows and a tag. A page's number is its nonce.
struct Pages {
  uint64_t OffsetOf(uint64_t page) const {
    if (page == 0) return start;
    const uint64_t rows_before = page / chunking.chunks() * chunking.rows +  //
                                 page % chunking.chunks() * kChunkRows;
    return start + rows_before * sizeof(Word) + page * kTagBytes;
  }
  size_t RowsIn(uint64_t page) const { return chunking.RowsIn(page % chunking.chunks()); }
  size_t BytesIn(uint64_t page) const { return RowsIn(page) * sizeof(Word); }

  uint64_t start;
  Chunking chunking;
};

class BlockPages : public PageSource {
 public:
  BlockPages(Host& host, FileId file, const Key& key, Pages pages)
      : host_(host), file_(file), key_(key), pages_(pages) {}

  void Load(uint64_t index, Word* into, size_t words) const override {
    const size_t bytes = pages_.BytesIn(index);
    Bytes sealed(bytes + kTagBytes);
    host_.Read(file_, pages_.OffsetOf(index), sealed.data(), sealed.size());
    RequireHonest(Unseal(key_, index, sealed.data(), bytes, into), "a block has been changed");
    std::fill(into + pages_.RowsIn(index), into + words, 0);
  }

 private:
  Host& host_;
  const FileId file_;
  const Key key_;
  const Pages pages_;
};

}  // namespace

SealedRecord SealAs(RecordKind kind, const Key& key, const Record& record) {
  return SealRecord(key, ChainOf(kind), record);
}

Bytes SealScript(const Script& script) {
  Record record{script.decisions, std::vector<Word>((script.keys.size() - 1) * kKeyWords)};
  for (size_t i = 1; i < script.keys.size(); ++i) {
    std::memcpy(&record.secrets[(i - 1) * kKeyWords], script.keys[i].bytes.data(), sizeof(Key));
  }
  Bytes sealed = SealAs(RecordKind::kScript, script.keys.front(), record).bytes;
  OPENSSL_cleanse(record.secrets.data(), record.secrets.size() * sizeof(Word));
  return sealed;
}

Script OpenScript(Host& host, const Key& job_key, const FileEntry& file) {
  std::optional<Record> record = ReaderOf(RecordKind::kScript, host, job_key, file).Read();
  RequireHonest(record.has_value(), "a script has been changed, or is of another job");
  std::vector<Word>& words = record.value().secrets;
  Script script{record.value().facts, {job_key}};
  for (size_t i = 0; i + kKeyWords <= words.size(); i += kKeyWords) {
    Key key;
    std::memcpy(key.bytes.data(), &words[i], sizeof(Key));
    script.keys.push_back(WithoutTaint(key));
  }
  OPENSSL_cleanse(words.data(), words.size() * sizeof(Word));
  return script;
}

uint64_t WriteBlock(Context& context, const Key& key, uint64_t file, const Label& label,
                    const Relation& rows, const Faults& faults) {
  const auto [node, from, to] = label.address;
  Record record{{node, from, to, label.attempt, rows.slots(), rows.dense ? 1U : 0U},
                {faults.secret_bits(), faults.secret_detail()}};
  DigestWords lineage{};
  std::memcpy(lineage.data(), label.lineage.data(), sizeof lineage);
  record.facts.insert(record.facts.end(), lineage.begin(), lineage.end());
  const SealedRecord head = SealAs(RecordKind::kLabel, key, record);

  Host& host = context.machine().host;
  const FileId id{FileKind::kBlock, file};
  host.Write(id, 0, head.bytes.data(), head.bytes.size());
  Planes planes = FlattenColumns(rows.columns);
  if (!rows.dense) planes.push_back(rows.live);
  const Key page_key = PageKey(key, head.digest);
  const Pages pages{head.bytes.size(), rows.chunking()};
  Bytes sealed(std::min(rows.slots(), kChunkRows) * sizeof(Word) + kTagBytes);
  uint64_t page = 0;
  for (const Plane& plane : planes) {
    context.RequireNotCanceled();
    for (size_t chunk = 0; chunk < pages.chunking.chunks(); ++chunk, ++page) {
      Seal(page_key, page, ReadPins(plane, chunk)[0], pages.BytesIn(page), sealed.data());
      host.Write(id, pages.OffsetOf(page), sealed.data(), pages.BytesIn(page) + kTagBytes);
    }
  }
  return pages.OffsetOf(page);
}

Block::Block(Context& context, const std::vector<Key>& keys, const FileEntry& file)
    : context_(context), file_(file) {
  for (const Key& key : keys) {
    RecordReader reader = ReaderOf(RecordKind::kLabel, context.machine().host, key, file);
    if (const std::optional<Record> label = reader.Read()) {
      TakeLabel(*label);
      pages_start_ = reader.offset();
      page_key_ = PageKey(key, reader.chain());
      return;
    }
    ++key_position_;
  }
  RequireHonest(false, "a block has been changed, or is of another job");
}

void Block::TakeLabel(const Record& label) {
  RequireHonest(label.secrets.size() == 2, "a block's label is malformed");
  context_.faults().Adopt(label.secrets[0], label.secrets[1]);
  NumberReader facts(label.facts);
  label_ = {{facts.Take(), facts.Take(), facts.Take()}, facts.Take(), {}};
  slots_ = facts.Take(kMaxSlots);
  dense_ = facts.TakeFlag();
  DigestWords lineage{};
  for (uint64_t& word : lineage) word = facts.Take();
  std::memcpy(label_.lineage.data(), lineage.data(), sizeof lineage);
}

Relation Block::Rows(const Relation& shape) const {
  PagePool& pool = context_.pool();
  const Layout layout = LayoutOf(shape);
  const Pages pages{pages_start_, {slots_}};
  const size_t chunks = pages.chunking.chunks();
  RequireHonest(pages.OffsetOf((layout.planes() + (dense_ ? 0 : 1)) * chunks) == file_.bytes,
                "a block has the wrong length");
  const auto source =
      std::make_shared<const BlockPages>(context_.machine().host, file_.id, page_key_, pages);
  size_t planes = 0;
  const auto next = [&] { return Plane::Stored(pool, slots_, source, planes++ * chunks); };
  Relation rows = DenseRelation(pool, slots_, AssembleColumns(layout.columns, next));
  rows.order = shape.order;
  return dense_ ? rows : WithLive(rows, next());
}

}  // namespace tacit::cluster
