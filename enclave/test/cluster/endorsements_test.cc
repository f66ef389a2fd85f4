#include "crypto/endorsements.h"

#include <gtest/gtest.h>
#include <openssl/ec.h>
#include <openssl/pem.h>

#include <cstring>
#include <memory>
#include <string>

namespace tacit {
namespace {

// Places in oe_sgx_endorsements_fields_t.
constexpr size_t kTcbIssuers = 2;
constexpr size_t kQuotingEnclaveIssuers = 7;
constexpr size_t kSizeAt = 8;
constexpr size_t kOffsetsAt = 16;

// Only its name counts here: the SDK checks who signed it.
std::string CertificateOf(const char* name) {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"), EVP_PKEY_free);
  const std::unique_ptr<X509, decltype(&X509_free)> made(X509_new(), X509_free);
  X509_NAME_add_entry_by_txt(X509_get_subject_name(made.get()), "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>(name), -1, -1, 0);
  X509_gmtime_adj(X509_getm_notBefore(made.get()), 0);
  X509_gmtime_adj(X509_getm_notAfter(made.get()), 1);
  X509_set_pubkey(made.get(), key.get());
  X509_sign(made.get(), key.get(), nullptr);
  const std::unique_ptr<BIO, decltype(&BIO_free)> out(BIO_new(BIO_s_mem()), BIO_free);
  PEM_write_bio_X509(out.get(), made.get());
  std::string pem(BIO_ctrl_pending(out.get()), 0);
  BIO_read(out.get(), pem.data(), static_cast<int>(pem.size()));
  return pem;
}

class Endorsements : public testing::Test {
 protected:
  std::vector<uint8_t> With(size_t field, const std::string& chain) const {
    std::vector<std::string> fields(9, "text");
    fields[kTcbIssuers] = fields[kQuotingEnclaveIssuers] = signer + root + '\0';
    fields[field] = chain;
    std::vector<uint32_t> header = {1, 2, 0, 9};
    std::string data;
    for (const std::string& each : fields) {
      header.push_back(data.size());
      data += each;
    }
    header[2] = fields.size() * sizeof(uint32_t) + data.size();
    std::vector<uint8_t> whole(header.size() * sizeof(uint32_t));
    std::memcpy(whole.data(), header.data(), whole.size());
    whole.insert(whole.end(), data.begin(), data.end());
    return whole;
  }

  const std::string root = CertificateOf("Intel SGX Root CA");
  const std::string signer = CertificateOf("Intel SGX TCB Signing");
  const std::string processor = CertificateOf("Intel SGX PCK Certificate");
};

TEST_F(Endorsements, OnlyTheTcbSignerMayVouchForLevelsAndForTheQuotingEnclave) {
  for (const size_t field : {kTcbIssuers, kQuotingEnclaveIssuers}) {
    EXPECT_TRUE(NamesTheTcbSigner(With(field, signer + root)));
    EXPECT_FALSE(NamesTheTcbSigner(With(field, processor + root)));
    EXPECT_FALSE(NamesTheTcbSigner(With(field, signer + processor + root)));
    EXPECT_FALSE(NamesTheTcbSigner(With(field, "hidden " + processor + signer + root)));
    EXPECT_FALSE(NamesTheTcbSigner(With(field, root + root)));
    EXPECT_FALSE(NamesTheTcbSigner(With(field, "")));
  }
}

TEST_F(Endorsements, NoSizeOrOffsetMayPointOutside) {
  const std::vector<uint8_t> whole = With(0, "text");
  ASSERT_TRUE(NamesTheTcbSigner(whole));
  EXPECT_FALSE(NamesTheTcbSigner({whole.begin(), whole.end() - 1}));
  EXPECT_FALSE(NamesTheTcbSigner({whole.begin(), whole.begin() + kOffsetsAt}));
  for (size_t word = kSizeAt; word < kOffsetsAt + 9 * sizeof(uint32_t); word += sizeof(uint32_t)) {
    std::vector<uint8_t> changed = whole;
    changed[word + 2] = 1;
    EXPECT_FALSE(NamesTheTcbSigner(changed)) << word;
  }
}

}  // namespace
}  // namespace tacit
