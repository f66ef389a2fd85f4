#include "crypto/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509.h>

#include "platform/error.h"
#include "platform/sizes.h"
#include "platform/taint.h"

namespace tacit {
namespace {

using PrivateKey = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Certificate = std::unique_ptr<X509, decltype(&X509_free)>;

void Check(bool succeeded) {
  if (!succeeded) throw Error(sqlstate::kInternalError, "OpenSSL could not set up TLS");
}

void RequireConnected(bool holds) {
  if (!holds) throw ConnectionLost();
}

// It never expires, as the engine has no clock. Its key lasts only until the engine stops.
Certificate SelfSign(EVP_PKEY* key) {
  Certificate certificate(X509_new(), X509_free);
  Check(certificate != nullptr);
  X509* x509 = certificate.get();
  X509_NAME* name = X509_get_subject_name(x509);
  const auto* common_name = reinterpret_cast<const unsigned char*>("Tacit engine");
  Check(X509_set_version(x509, X509_VERSION_3) == 1 &&
        ASN1_INTEGER_set(X509_get_serialNumber(x509), 1) == 1 &&
        ASN1_TIME_set_string_X509(X509_getm_notBefore(x509), "20000101000000Z") == 1 &&
        ASN1_TIME_set_string_X509(X509_getm_notAfter(x509), "99991231235959Z") == 1 &&
        X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, common_name, -1, -1, 0) == 1 &&
        X509_set_issuer_name(x509, name) == 1 && X509_set_pubkey(x509, key) == 1 &&
        X509_sign(x509, key, EVP_sha256()) > 0);
  return certificate;
}

std::vector<uint8_t> PublicKeyOf(const EVP_PKEY* key) {
  const int bytes = i2d_PUBKEY(key, nullptr);
  Check(bytes > 0);
  std::vector<uint8_t> encoded(bytes);
  uint8_t* next = encoded.data();
  Check(i2d_PUBKEY(key, &next) == bytes);
  return encoded;
}

// ECDSA's signatures vary in length, which would make two like runs' traces differ.
size_t PadHandshake(SSL* /*ssl*/, int record_type, size_t bytes, void* /*argument*/) {
  constexpr size_t kUnitBytes = 512;
  return record_type == SSL3_RT_HANDSHAKE ? RoundUp(bytes, kUnitBytes) - bytes : 0;
}

std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> NewContext(const SSL_METHOD* end) {
  std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> owner(SSL_CTX_new(end), SSL_CTX_free);
  SSL_CTX* context = owner.get();
  Check(context != nullptr && SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) == 1 &&
        SSL_CTX_set_ciphersuites(context, "TLS_AES_256_GCM_SHA384:TLS_AES_128_GCM_SHA256") == 1 &&
        // OpenSSL has constant-time code of its own for these two curves.
        SSL_CTX_set1_groups_list(context, "X25519:P-256") == 1);
  return owner;
}

}  // namespace

TlsServer::TlsServer() : context_(NewContext(TLS_server_method())) {
  const PrivateKey key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
  Check(key != nullptr);
  SSL_CTX* context = context_.get();
  Check(SSL_CTX_set_num_tickets(context, 0) == 1 &&
        SSL_CTX_use_certificate(context, SelfSign(key.get()).get()) == 1 &&
        SSL_CTX_use_PrivateKey(context, key.get()) == 1);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_record_padding_callback(context, PadHandshake);
  public_key_ = PublicKeyOf(key.get());
}

TlsConnection::TlsConnection(SSL_CTX* context) : ssl_(SSL_new(context), SSL_free) {
  Check(ssl_ != nullptr);
  SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  Check(SSL_get_rbio(ssl_.get()) != nullptr && SSL_get_wbio(ssl_.get()) != nullptr);
}

TlsConnection::TlsConnection(const TlsServer& server) : TlsConnection(server.context_.get()) {
  SSL_set_accept_state(ssl_.get());
}

// A connection holds its own share of its context.
TlsConnection::TlsConnection() : TlsConnection(NewContext(TLS_client_method()).get()) {
  SSL_set_connect_state(ssl_.get());
}

bool TlsConnection::Handshake() {
  ERR_clear_error();
  const int result = SSL_do_handshake(ssl_.get());
  RequireConnected(result == 1 || SSL_get_error(ssl_.get(), result) == SSL_ERROR_WANT_READ);
  return result == 1;
}

std::vector<uint8_t> TlsConnection::PeerKey() const {
  const X509* certificate = SSL_get0_peer_certificate(ssl_.get());
  RequireConnected(certificate != nullptr);
  return PublicKeyOf(X509_get0_pubkey(certificate));
}

void TlsConnection::PutRecords(const void* records, size_t bytes) {
  size_t written = 0;
  RequireConnected(bytes == 0 ||
                   BIO_write_ex(SSL_get_rbio(ssl_.get()), records, bytes, &written) == 1);
}

size_t TlsConnection::Read(void* into, size_t bytes) {
  if (SSL_has_pending(ssl_.get()) == 0 && BIO_ctrl_pending(SSL_get_rbio(ssl_.get())) == 0) return 0;
  if (ERR_peek_error() != 0) ERR_clear_error();
  size_t read = 0;
  const int result = SSL_read_ex(ssl_.get(), into, bytes, &read);
  RequireConnected(result == 1 || SSL_get_error(ssl_.get(), result) == SSL_ERROR_WANT_READ);
  return read;
}

void TlsConnection::Write(const void* from, size_t bytes) {
  size_t written = 0;
  RequireConnected(SSL_write_ex(ssl_.get(), from, bytes, &written) == 1);
}

std::vector<uint8_t> TlsConnection::TakeRecords() {
  std::vector<uint8_t> records(BIO_ctrl_pending(SSL_get_wbio(ssl_.get())));
  size_t read = 0;
  RequireConnected(records.empty() || BIO_read_ex(SSL_get_wbio(ssl_.get()), records.data(),
                                                  records.size(), &read) == 1);
  MarkPublic(records.data(), records.size());
  return records;
}

}  // namespace tacit
