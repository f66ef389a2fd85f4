// A lying host at the EDL boundary of the real image, in simulation. It makes the calls in, and
// answers the calls out, with none of src/sgx/outside between them.

#include <gtest/gtest.h>
#include <openssl/ssl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "sgx/outcome.h"
#include "tacit_u.h"

// The SDK's way in, beneath the generated calls.
extern "C" oe_result_t oe_ecall(oe_enclave_t*, uint16_t function, uint64_t in, uint64_t* out);

namespace tacit {
namespace {

constexpr uint16_t kCallExitFunctions = 4;
constexpr uint64_t kBudgetBytes = 8 << 20;

struct Answers {
  std::function<tacit_outcome(tacit_file*, size_t, size_t*)> list = [](auto, auto, size_t* total) {
    *total = 0;
    return tacit_outcome{};
  };
  std::function<tacit_outcome()> send = [] { return tacit_outcome{}; };
} answers;

std::string ClientHello() {
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_client_method()),
                                                                  SSL_CTX_free);
  const std::unique_ptr<SSL, decltype(&SSL_free)> ssl(SSL_new(context.get()), SSL_free);
  SSL_set_bio(ssl.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_set1_groups_list(ssl.get(), "X25519");
  SSL_connect(ssl.get());
  std::string records(BIO_ctrl_pending(SSL_get_wbio(ssl.get())), '\0');
  BIO_read(SSL_get_wbio(ssl.get()), records.data(), static_cast<int>(records.size()));
  return records;
}

class BoundaryTest : public testing::Test {
 protected:
  void SetUp() override {
    answers = {};
    ASSERT_EQ(oe_create_tacit_enclave(TACIT_IMAGE, OE_ENCLAVE_TYPE_SGX,
                                      OE_ENCLAVE_FLAG_DEBUG | OE_ENCLAVE_FLAG_SIMULATE, nullptr, 0,
                                      &enclave_),
              OE_OK);
  }

  void TearDown() override {
    if (enclave_ == nullptr) return;
    Call(tacit_stop);
    EXPECT_EQ(oe_terminate_enclave(enclave_), OE_OK);
  }

  // "started", or why not.
  std::string Start(uint64_t memory_bytes = kBudgetBytes, int32_t isa = -1,
                    const void* token = nullptr, size_t token_bytes = 0) {
    tacit_outcome outcome{};
    EXPECT_EQ(tacit_start(enclave_, &outcome, 0, memory_bytes, isa, token, token_bytes), OE_OK);
    return outcome.failed != 0 ? ReasonOf(outcome) : "started";
  }

  template <typename Ecall, typename... Arguments>
  bool Call(Ecall ecall, Arguments... arguments) {
    bool succeeded = false;
    EXPECT_EQ(ecall(enclave_, &succeeded, arguments...), OE_OK);
    return succeeded;
  }

  bool Greet(uint64_t session) {
    return Call(tacit_receive, session, hello_.data(), hello_.size());
  }

  void ExpectNoEngine() {
    EXPECT_FALSE(Call(tacit_lend_thread));
    EXPECT_FALSE(Call(tacit_open_session, 1));
    EXPECT_FALSE(Greet(1));
    EXPECT_FALSE(Call(tacit_cancel, 1));
    EXPECT_FALSE(Call(tacit_close_session, 1));
    EXPECT_FALSE(Call(tacit_stop));
  }

  const std::string hello_ = ClientHello();
  oe_enclave_t* enclave_ = nullptr;
};

#define EXPECT_SAYS(text, words) EXPECT_PRED_FORMAT2(testing::IsSubstring, words, text)

TEST_F(BoundaryTest, CallsBeforeTheStartAndAfterTheStopDoNothing) {
  ExpectNoEngine();
  ASSERT_EQ(Start(), "started");
  EXPECT_SAYS(Start(), "only once");
  EXPECT_TRUE(Call(tacit_open_session, 1));
  EXPECT_TRUE(Greet(1));
  EXPECT_TRUE(Call(tacit_stop));
  ExpectNoEngine();
  EXPECT_SAYS(Start(), "only once");
}

TEST_F(BoundaryTest, BadSettingsAreRefusedAndGoodOnesStillStart) {
  const std::array<char, 33> token{};
  EXPECT_SAYS(Start(0), "at least 4 MiB");
  EXPECT_SAYS(Start(32 << 20), "does not fit");
  EXPECT_SAYS(Start(~uint64_t{0}), "does not fit");
  EXPECT_SAYS(Start(kBudgetBytes, 3), "instruction set");
  EXPECT_SAYS(Start(kBudgetBytes, -1, token.data(), 31), "no SHA-256");
  EXPECT_SAYS(Start(kBudgetBytes, -1, token.data(), 33), "no SHA-256");
  EXPECT_SAYS(Start(kBudgetBytes, -1, nullptr, 32), "no SHA-256");
  EXPECT_EQ(Start(kBudgetBytes, 0, token.data(), 32), "started");
}

TEST_F(BoundaryTest, BadRecordsAndSessionNumbersHarmNoOtherSession) {
  ASSERT_EQ(Start(), "started");
  EXPECT_TRUE(Call(tacit_open_session, 1));
  EXPECT_FALSE(Call(tacit_open_session, 1));
  EXPECT_FALSE(Greet(2));
  EXPECT_FALSE(Call(tacit_receive, 1, nullptr, 4096));
  const std::vector<char> more_than_the_heap(64 << 20);
  bool connected = false;
  EXPECT_EQ(
      tacit_receive(enclave_, &connected, 1, more_than_the_heap.data(), more_than_the_heap.size()),
      OE_OUT_OF_MEMORY);
  EXPECT_TRUE(Greet(1));
}

TEST_F(BoundaryTest, AListThatCannotBeTrueIsRefused) {
  const auto start_with = [&](uint64_t kind, const std::function<size_t(size_t)>& total_for) {
    answers.list = [&](tacit_file* files, size_t room, size_t* total) {
      std::fill_n(files, room, tacit_file{kind, 0, 0});
      *total = total_for(room);
      return tacit_outcome{};
    };
    return Start();
  };
  EXPECT_SAYS(start_with(0, [](size_t) { return ~size_t{0}; }), "over 1048576 files");
  EXPECT_SAYS(start_with(99, [](size_t) { return 1; }), "unknown kind");
  EXPECT_SAYS(start_with(uint64_t{1} << 32, [](size_t) { return 1; }), "unknown kind");
  EXPECT_NE(start_with(0, [](size_t room) { return room + 1; }), "started");
  EXPECT_EQ(start_with(0, [](size_t) { return 5000; }), "started");
  answers = {};
}

TEST_F(BoundaryTest, AReasonWithNoEndIsCutAndCleaned) {
  answers.list = [](auto...) {
    tacit_outcome outcome;
    std::memset(&outcome, '\x1b', sizeof outcome);
    return outcome;
  };
  EXPECT_SAYS(Start(), "reports: " + std::string(200, '?'));
}

TEST_F(BoundaryTest, AFailedSendEndsThatSession) {
  ASSERT_EQ(Start(), "started");
  answers.send = [] { return tacit_outcome{1, "gone"}; };
  Call(tacit_open_session, 1);
  EXPECT_FALSE(Greet(1));
}

TEST_F(BoundaryTest, ACallInFromWithinACallOutIsRefused) {
  ASSERT_EQ(Start(), "started");
  oe_result_t nested = OE_OK;
  answers.send = [&] {
    bool closed = false;
    nested = tacit_close_session(enclave_, &closed, 1);
    return tacit_outcome{};
  };
  Call(tacit_open_session, 1);
  EXPECT_TRUE(Greet(1));
  EXPECT_EQ(nested, OE_REENTRANT_ECALL);
}

TEST_F(BoundaryTest, ThreadsThatFightOverSessionsOutliveAStop) {
  ASSERT_EQ(Start(), "started");
  std::atomic<int> greeted = 0;
  std::vector<std::thread> threads;
  threads.reserve(5);
  threads.emplace_back([&] { Call(tacit_lend_thread); });
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&, session = i % 2] {
      while (Call(tacit_cancel, session)) {
        Call(tacit_open_session, session);
        greeted += Greet(session);
        Call(tacit_close_session, session);
      }
    });
  }
  while (greeted < 200) std::this_thread::yield();
  EXPECT_TRUE(Call(tacit_stop));
  for (std::thread& thread : threads) thread.join();
  ExpectNoEngine();
}

TEST_F(BoundaryTest, TeardownUnderARunningEngineAbortsTheEnclave) {
  ASSERT_EQ(Start(), "started");
  uint64_t status = OE_OK;
  oe_ecall(enclave_, kCallExitFunctions, 0, &status);
  EXPECT_EQ(status, OE_ENCLAVE_ABORTING);
  bool opened = false;
  EXPECT_NE(tacit_open_session(enclave_, &opened, 1), OE_OK);
  enclave_ = nullptr;
}

}  // namespace
}  // namespace tacit

tacit_outcome tacit_list(tacit_file* files, size_t room, size_t* total) {
  return tacit::answers.list(files, room, total);
}
tacit_outcome tacit_send(uint64_t, const void*, size_t) { return tacit::answers.send(); }
tacit_outcome tacit_read(uint32_t, uint64_t, uint64_t, void*, size_t) { return {}; }
tacit_outcome tacit_write(uint32_t, uint64_t, uint64_t, const void*, size_t) { return {}; }
tacit_outcome tacit_sync(uint32_t, uint64_t) { return {}; }
tacit_outcome tacit_remove(uint32_t, uint64_t) { return {}; }
tacit_outcome tacit_endorse(const void*, size_t, void*, size_t, size_t*) { return {}; }
tacit_outcome tacit_observe(uint32_t, int32_t, uint64_t) { return {}; }
tacit_outcome tacit_ask_cluster(const void*, size_t, void*, size_t, size_t*) { return {}; }
