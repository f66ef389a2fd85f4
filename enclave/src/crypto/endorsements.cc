#include "crypto/endorsements.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <set>
#include <string>
#include <string_view>

namespace tacit {
namespace {

constexpr size_t kFields = 9;
constexpr size_t kTcbIssuers = 2;
constexpr size_t kQuotingEnclaveIssuers = 7;

// oe_endorsements_t. Its size counts the offsets, which are from the end of this.
struct Header {
  uint32_t version;
  uint32_t enclave_type;
  uint32_t buffer_bytes;
  uint32_t fields;
  std::array<uint32_t, kFields> offsets;
};

// The SDK finds certificates by this mark, so none may hide from OpenSSL's reader.
size_t CountMarks(std::string_view pem) {
  constexpr std::string_view kMark = "-----BEGIN";
  size_t marks = 0;
  for (size_t at = pem.find(kMark); at != std::string_view::npos; at = pem.find(kMark, at + 1)) {
    ++marks;
  }
  return marks;
}

std::set<std::string> CommonNames(std::string_view pem) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> in(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  const auto no_password = [](char*, int, int, void*) { return -1; };
  std::set<std::string> names;
  while (in != nullptr) {
    const std::unique_ptr<X509, decltype(&X509_free)> certificate(
        PEM_read_bio_X509(in.get(), nullptr, no_password, nullptr), X509_free);
    if (certificate == nullptr) break;
    std::array<char, ub_common_name + 1> name{};
    X509_NAME_get_text_by_NID(X509_get_subject_name(certificate.get()), NID_commonName, name.data(),
                              name.size());
    names.emplace(name.data());
  }
  ERR_clear_error();
  return names;
}

bool IsTheSignersChain(std::string_view pem) {
  const std::set<std::string> expected = {"Intel SGX Root CA", "Intel SGX TCB Signing"};
  return CountMarks(pem) == expected.size() && CommonNames(pem) == expected;
}

}  // namespace

bool NamesTheTcbSigner(const std::vector<uint8_t>& endorsements) {
  Header header{};
  if (endorsements.size() < sizeof header) return false;
  std::memcpy(&header, endorsements.data(), sizeof header);
  const std::string_view data(reinterpret_cast<const char*>(endorsements.data()) + sizeof header,
                              endorsements.size() - sizeof header);
  if (header.fields != kFields || header.buffer_bytes != sizeof header.offsets + data.size() ||
      !std::is_sorted(header.offsets.begin(), header.offsets.end()) ||
      header.offsets.back() > data.size()) {
    return false;
  }
  const auto field = [&](size_t i) {
    return data.substr(header.offsets[i], header.offsets[i + 1] - header.offsets[i]);
  };
  return IsTheSignersChain(field(kTcbIssuers)) && IsTheSignersChain(field(kQuotingEnclaveIssuers));
}

}  // namespace tacit
