#include "session/channel.h"

#include <algorithm>
#include <utility>

#include "platform/error.h"
#include "platform/sizes.h"
#include "platform/taint.h"

namespace tacit {
namespace {

constexpr size_t kFlushBytes = size_t{256} << 10;
// The most plaintext in a TLS record.
constexpr size_t kRecordBytes = size_t{16} << 10;

// Room grows by this factor as the bytes come, and ends at just the length that was announced.
size_t RoomAfter(size_t filled_bytes, size_t announced_bytes) {
  constexpr size_t kGrowth = 8;
  size_t room = announced_bytes;
  while (room / kGrowth > std::max(filled_bytes, kMaxStrangerBytes)) room /= kGrowth;
  return room;
}

}  // namespace

std::optional<Message> Channel::Receive(bool from_stranger) {
  if (stage_ == Stage::kLengths) {
    if (!Fill(lengths_.data(), sizeof lengths_)) return std::nullopt;
    filled_bytes_ = 0;
    CheckLengths(from_stranger);
    stage_ = Stage::kHeader;
  }
  if (stage_ == Stage::kHeader) {
    if (!Gather(incoming_.header, lengths_[0])) return std::nullopt;
    stage_ = Stage::kBody;
  }
  if (!Gather(incoming_.body, lengths_[1])) return std::nullopt;
  MarkSecret(incoming_.body.data(), lengths_[1]);
  stage_ = Stage::kLengths;
  return std::exchange(incoming_, {});
}

void Channel::Send(const Message& message) {
  const std::array lengths{static_cast<uint32_t>(message.header.size()),
                           static_cast<uint32_t>(message.body.size() * sizeof(Word))};
  // So that running out of memory cannot leave half a message in the stream.
  const size_t bytes = unsent_.size() + sizeof lengths + lengths[0] + lengths[1];
  if (bytes > unsent_.capacity()) unsent_.reserve(bytes);
  unsent_.append(reinterpret_cast<const char*>(lengths.data()), sizeof lengths);
  unsent_.append(message.header);
  unsent_.append(reinterpret_cast<const char*>(message.body.data()), lengths[1]);
  if (unsent_.size() >= kFlushBytes) Flush();
}

void Channel::Flush() {
  if (!unsent_.empty()) tls_.Write(unsent_.data(), unsent_.size());
  unsent_.clear();
  if (unsent_.capacity() > kRecordBytes) unsent_.shrink_to_fit();
  const std::vector<uint8_t> records = tls_.TakeRecords();
  if (records.empty()) return;
  try {
    host_.Send(session_, records.data(), records.size());
  } catch (const Error&) {
    throw ConnectionLost();
  }
}

bool Channel::Fill(void* into, size_t bytes) {
  while (filled_bytes_ < bytes) {
    const size_t read = tls_.Read(static_cast<char*>(into) + filled_bytes_, bytes - filled_bytes_);
    if (read == 0) return false;
    filled_bytes_ += read;
  }
  return true;
}

template <typename Buffer>
bool Channel::Gather(Buffer& buffer, size_t bytes) {
  constexpr size_t kUnitBytes = sizeof(typename Buffer::value_type);
  while (filled_bytes_ < bytes) {
    if (filled_bytes_ == buffer.size() * kUnitBytes) {
      buffer.resize(DivideUp(RoomAfter(filled_bytes_, bytes), kUnitBytes));
    }
    if (!Fill(buffer.data(), buffer.size() * kUnitBytes)) return false;
  }
  filled_bytes_ = 0;
  return true;
}

void Channel::CheckLengths(bool from_stranger) const {
  const size_t header_bytes = lengths_[0];
  const size_t body_bytes = lengths_[1];
  RequireWellFormed(!from_stranger || header_bytes + body_bytes <= kMaxStrangerBytes,
                    "too large a message before logging in");
  if (header_bytes > kMaxHeaderBytes || body_bytes > kMaxBodyBytes) {
    throw Error(sqlstate::kLimitExceeded,
                "A request may have " + std::to_string(kMaxHeaderBytes >> 20) +
                    " MiB of plan and " + std::to_string(kMaxBodyBytes >> 20) +
                    " MiB of values. Send smaller batches.");
  }
  RequireWellFormed(body_bytes % sizeof(Word) == 0, "the body is not whole words");
}

}  // namespace tacit
