#include "session/channel.h"

#include <utility>

#include "platform/error.h"
#include "platform/taint.h"

namespace tacit {
namespace {

constexpr size_t kFlushBytes = size_t{256} << 10;
// The most plaintext in a TLS record.
constexpr size_t kRecordBytes = size_t{16} << 10;

}  // namespace

std::optional<Message> Channel::Receive(bool from_stranger) {
  if (stage_ == Stage::kLengths) {
    if (!Fill(lengths_.data(), sizeof lengths_)) return std::nullopt;
    Allocate(from_stranger);
    stage_ = Stage::kHeader;
  }
  if (stage_ == Stage::kHeader) {
    if (!Fill(incoming_.header.data(), incoming_.header.size())) return std::nullopt;
    stage_ = Stage::kBody;
  }
  const size_t body_bytes = incoming_.body.size() * sizeof(Word);
  if (!Fill(incoming_.body.data(), body_bytes)) return std::nullopt;
  MarkSecret(incoming_.body.data(), body_bytes);
  stage_ = Stage::kLengths;
  return std::exchange(incoming_, {});
}

void Channel::Send(const Message& message) {
  const std::array lengths{static_cast<uint32_t>(message.header.size()),
                           static_cast<uint32_t>(message.body.size() * sizeof(Word))};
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
  filled_bytes_ = 0;
  return true;
}

void Channel::Allocate(bool from_stranger) {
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
  incoming_.header.resize(header_bytes);
  incoming_.body.resize(body_bytes / sizeof(Word));
}

}  // namespace tacit
