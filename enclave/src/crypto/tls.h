// TLS 1.3 over memory: the host only relays records.
#pragma once

#include <openssl/types.h>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <vector>

namespace tacit {

// The settings, and a self-signed certificate whose key never leaves this object.
class TlsServer {
 public:
  TlsServer();

  // As a SubjectPublicKeyInfo in DER.
  const std::vector<uint8_t>& public_key() const { return public_key_; }

 private:
  friend class TlsConnection;

  std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context_;
  std::vector<uint8_t> public_key_;
};

// Any failure is for good, and throws ConnectionLost.
class TlsConnection {
 public:
  explicit TlsConnection(const TlsServer& server);
  // The client's end. It takes any certificate, so its user must check PeerKey.
  TlsConnection();

  // For the client's end. Says whether it is over.
  bool Handshake();
  // As TlsServer::public_key.
  std::vector<uint8_t> PeerKey() const;

  void PutRecords(const void* records, size_t bytes);
  // Up to `bytes` of plaintext. None if more records are needed.
  size_t Read(void* into, size_t bytes);

  // Leaks: `bytes`.
  void Write(const void* from, size_t bytes);
  std::vector<uint8_t> TakeRecords();

 private:
  explicit TlsConnection(SSL_CTX* context);

  std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
};

class ConnectionLost : public std::exception {};

}  // namespace tacit
