// A driver in miniature: real TLS, and messages spelled out by the tests.
#pragma once

#include <openssl/ssl.h>
#include <valgrind/memcheck.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "session/engine.h"
#include "support/test_machine.h"

namespace tacit {

using nlohmann::json;
using Words = std::vector<Word>;

struct Parcel {
  json header;
  Words body;
};

// Lets clients on several threads take their own records. Under valgrind, it reports any secret
// byte that leaves the engine.
class RelayHost : public MemoryHost {
 public:
  void Write(FileId file, uint64_t offset, const void* from, size_t bytes) override;
  void Send(uint64_t session, const void* records, size_t bytes) override;
  std::string Take(uint64_t session);

 private:
  std::mutex sent_mutex_;
};

class Client {
 public:
  Client(Engine& engine, RelayHost& host, uint64_t session, int max_tls_version = TLS1_3_VERSION);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { engine_.CloseSession(session_); }

  // Every reply to some bytes, which need not be a message.
  std::vector<Parcel> SendBytes(const std::string& bytes);
  std::vector<Parcel> SendText(const std::string& header, const Words& body = {});
  // The last reply.
  Parcel Ask(const json& header, const Words& body = {});
  Parcel Send(const Parcel& request) { return Ask(request.header, request.body); }
  // The SQLSTATE of an error, or else the reply's type.
  std::string Result(const json& header, const Words& body = {});
  std::string Try(const Parcel& request) { return Result(request.header, request.body); }

  // The records of a request, for a host that does not pass them on at once.
  std::string Withhold(const Parcel& request);
  // In DER.
  std::vector<uint8_t> PeerKey() const;

  bool connected = true;
  // From the last `head`, which is not counted as a reply.
  std::string head;
  // From the last `done`, whose body keeps only the outcome.
  Words sizes;
  size_t bytes_per_call = size_t{64} << 10;

 private:
  std::string TakeRecords();
  void Relay();

  Engine& engine_;
  RelayHost& host_;
  const uint64_t session_;
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context_;
  const std::unique_ptr<SSL, decltype(&SSL_free)> ssl_;
};

std::string Lengths(uint32_t header_bytes, uint32_t body_bytes);

}  // namespace tacit
