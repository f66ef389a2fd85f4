// Messages over one session's TLS connection. docs/reference/protocol.md gives their form.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "crypto/tls.h"
#include "platform/host.h"
#include "platform/limits.h"

namespace tacit {

struct Message {
  std::string header;
  std::vector<Word> body = {};  // Secret.
};

// Throws ConnectionLost if TLS fails or the host cannot send.
class Channel {
 public:
  Channel(Host& host, const TlsServer& server, uint64_t session)
      : host_(host), session_(session), tls_(server) {}

  void PutRecords(const void* records, size_t bytes) { tls_.PutRecords(records, bytes); }

  // The next message, once all of it has come. Lengths that no message may have are an Error, after
  // which the stream cannot be read any further.
  std::optional<Message> Receive(bool from_stranger);

  // Leaks: the sizes of the header and the body.
  void Send(const Message& message);
  void Flush();

 private:
  enum class Stage { kLengths, kHeader, kBody };

  // Both tell whether so many of the stage's bytes have come. The second makes room for them.
  bool Fill(void* into, size_t bytes);
  template <typename Buffer>
  bool Gather(Buffer& buffer, size_t bytes);
  void CheckLengths(bool from_stranger) const;

  Host& host_;
  const uint64_t session_;
  TlsConnection tls_;

  Stage stage_ = Stage::kLengths;
  size_t filled_bytes_ = 0;
  std::array<uint32_t, 2> lengths_{};
  Message incoming_;
  std::string unsent_;  // So that a reply's small messages share a record.
};

}  // namespace tacit
