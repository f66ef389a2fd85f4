#include "session/client.h"

#include <algorithm>
#include <array>
#include <utility>

#include "crypto/base64.h"
#include "session/replies.h"

namespace tacit {
namespace {

std::string Framed(const std::string& header, const Words& body) {
  const size_t body_bytes = body.size() * sizeof(Word);
  std::string bytes = Lengths(header.size(), body_bytes) + header;
  return bytes.append(reinterpret_cast<const char*>(body.data()), body_bytes);
}

}  // namespace

void RelayHost::Write(FileId file, uint64_t offset, const void* from, size_t bytes) {
  VALGRIND_CHECK_MEM_IS_DEFINED(from, bytes);
  MemoryHost::Write(file, offset, from, bytes);
}

void RelayHost::Send(uint64_t session, const void* records, size_t bytes) {
  VALGRIND_CHECK_MEM_IS_DEFINED(records, bytes);
  const std::lock_guard lock(sent_mutex_);
  MemoryHost::Send(session, records, bytes);
}

std::string RelayHost::Take(uint64_t session) {
  const std::lock_guard lock(sent_mutex_);
  return std::exchange(sent[session], {});
}

Client::Client(Engine& engine, RelayHost& host, uint64_t session, int max_tls_version)
    : engine_(engine),
      host_(host),
      session_(session),
      context_(SSL_CTX_new(TLS_client_method()), SSL_CTX_free),
      ssl_(SSL_new(context_.get()), SSL_free) {
  SSL_set_max_proto_version(ssl_.get(), max_tls_version);
  SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  engine_.OpenSession(session_);
  while (connected && SSL_connect(ssl_.get()) != 1) Relay();
}

std::vector<Parcel> Client::SendBytes(const std::string& bytes) {
  SSL_write(ssl_.get(), bytes.data(), static_cast<int>(bytes.size()));
  Relay();
  std::string plain;
  std::array<char, 16384> buffer{};
  for (size_t read = 0; SSL_read_ex(ssl_.get(), buffer.data(), buffer.size(), &read) == 1;) {
    plain.append(buffer.data(), read);
  }
  std::vector<Parcel> replies;
  for (size_t at = 0; at < plain.size();) {
    std::array<uint32_t, 2> lengths{};
    at += plain.copy(reinterpret_cast<char*>(lengths.data()), sizeof lengths, at);
    Parcel reply{json::parse(plain.substr(at, lengths[0])), Words(lengths[1] / sizeof(Word))};
    at += lengths[0];
    at += plain.copy(reinterpret_cast<char*>(reply.body.data()), lengths[1], at);
    if (reply.header["type"] == "head") {
      head = ToBase64(reply.body.data(), lengths[1]);
      continue;
    }
    if (reply.header["type"] == "done") {
      sizes.assign(reply.body.begin() + kOutcomeWords, reply.body.end());
      reply.body.resize(kOutcomeWords);
    }
    replies.push_back(std::move(reply));
  }
  return replies;
}

std::vector<Parcel> Client::SendText(const std::string& header, const Words& body) {
  return SendBytes(Framed(header, body));
}

Parcel Client::Ask(const json& header, const Words& body) {
  std::vector<Parcel> replies = SendText(header.dump(), body);
  return replies.empty() ? Parcel{{{"type", "silence"}}, {}} : std::move(replies.back());
}

std::string Client::Result(const json& header, const Words& body) {
  const json reply = Ask(header, body).header;
  return reply.value("state", reply["type"].get<std::string>());
}

std::string Client::Withhold(const Parcel& request) {
  const std::string bytes = Framed(request.header.dump(), request.body);
  SSL_write(ssl_.get(), bytes.data(), static_cast<int>(bytes.size()));
  return TakeRecords();
}

std::vector<uint8_t> Client::PeerKey() const {
  const X509_PUBKEY* key = X509_get_X509_PUBKEY(SSL_get0_peer_certificate(ssl_.get()));
  std::vector<uint8_t> encoded(i2d_X509_PUBKEY(key, nullptr));
  uint8_t* next = encoded.data();
  i2d_X509_PUBKEY(key, &next);
  return encoded;
}

std::string Client::TakeRecords() {
  std::string records(BIO_ctrl_pending(SSL_get_wbio(ssl_.get())), '\0');
  BIO_read(SSL_get_wbio(ssl_.get()), records.data(), static_cast<int>(records.size()));
  return records;
}

void Client::Relay() {
  std::string records = TakeRecords();
  for (size_t at = 0; connected && at < records.size(); at += bytes_per_call) {
    connected =
        engine_.Receive(session_, &records[at], std::min(bytes_per_call, records.size() - at));
  }
  records = host_.Take(session_);
  BIO_write(SSL_get_rbio(ssl_.get()), records.data(), static_cast<int>(records.size()));
}

std::string Lengths(uint32_t header_bytes, uint32_t body_bytes) {
  const std::array lengths{header_bytes, body_bytes};
  return {reinterpret_cast<const char*>(lengths.data()), sizeof lengths};
}

}  // namespace tacit
