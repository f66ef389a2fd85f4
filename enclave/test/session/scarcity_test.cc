// An enclave's heap and stacks are small, and fixed.

#include <pthread.h>

#include <cstdlib>
#include <limits>
#include <new>

#include "session/session_fixture.h"

namespace {

// Once this thread has asked for so many bytes, it gets only small blocks, as from a full heap.
thread_local size_t room_bytes = std::numeric_limits<size_t>::max();

}  // namespace

__attribute__((noinline)) void* operator new(size_t bytes,
                                             const std::nothrow_t& /*quiet*/) noexcept {
  constexpr size_t kSmallBytes = size_t{128} << 10;
  if (bytes > room_bytes && bytes > kSmallBytes) {
    room_bytes = 0;
    return nullptr;
  }
  room_bytes -= std::min(bytes, room_bytes);
  return std::malloc(std::max<size_t>(bytes, 1));
}

__attribute__((noinline)) void* operator new(size_t bytes) {
  if (void* block = operator new(bytes, std::nothrow)) return block;
  throw std::bad_alloc();
}

__attribute__((noinline)) void operator delete(void* block) noexcept { std::free(block); }

__attribute__((noinline)) void operator delete(void* block, size_t /*bytes*/) noexcept {
  std::free(block);
}

namespace tacit {
namespace {

constexpr size_t kMebibyte = size_t{1} << 20;

class ScarcityTest : public SessionTest {
 protected:
  void SetUp() override {
    if (RUNNING_ON_VALGRIND) GTEST_SKIP() << "It has a heap of its own";
  }

  // The state of the last reply, if there is one.
  std::string WithRoom(size_t bytes, const std::string& stream) {
    room_bytes = bytes;
    const std::vector<Parcel> replies = client->SendBytes(stream);
    room_bytes = std::numeric_limits<size_t>::max();
    return replies.empty() ? "silence" : replies.back().header.value("state", "done");
  }
};

TEST_F(ScarcityTest, AMessageTakesRoomOnlyAsItComes) {
  EXPECT_EQ(WithRoom(2 * kMebibyte, Lengths(2, kMaxBodyBytes) + "{}some words"), "silence");
  EXPECT_TRUE(client->connected);
}

TEST_F(ScarcityTest, AMessageThatFindsNoRoomEndsOnlyItsOwnConnection) {
  const std::string start = Lengths(2, kMaxBodyBytes) + "{}" + std::string(kMebibyte, 0);
  client->bytes_per_call = start.size();
  EXPECT_EQ(WithRoom(4 * kMebibyte, start), "53200");
  EXPECT_FALSE(client->connected);
  EXPECT_EQ(Connect(2)->Try(Bare("ping")), "done");
}

TEST_F(ScarcityTest, AHeaderThatFillsTheHeapFailsAlone) {
  std::string header = R"({"type": "ping", "unknown": [0)";
  while (header.size() < kMebibyte) header += ",0";
  header += "]}";
  const std::string message = Lengths(header.size(), 0) + header;
  EXPECT_EQ(WithRoom(8 * kMebibyte, message), "53200");
  EXPECT_EQ(WithRoom(100 * kMebibyte, message), "done");
}

TEST_F(ScarcityTest, AWriteThatHasCommittedIsNeverSaidToHaveFailed) {
  Cells rows;
  for (int32_t row = 0; row < 2000; ++row) rows.push_back({row, 0});
  PlanRun run = Inserting(rows);
  run.sink["returning"] = std::vector(1000, ColumnAt(0));
  const std::string records = client->Withhold(Request(run));
  room_bytes = 6 * kMebibyte;
  const bool usable = engine.Receive(1, records.data(), records.size());
  room_bytes = std::numeric_limits<size_t>::max();

  EXPECT_FALSE(usable);
  client = Connect(2);
  EXPECT_TRUE(Query({{ScanAll()}}) == rows);
}

TEST_F(ScarcityTest, ALargeBodyComesWholeThroughEachStepOfItsGrowth) {
  Cells rows;
  for (int32_t row = 0; row < 40001; ++row) rows.push_back({row, -row, row % 7, Cell()});
  EXPECT_TRUE(Query({{ValuesOf(4)}, {{"sink", "reply"}}, {}, rows}) == rows);
}

// A sanitizer's frames are several times as large.
#if !defined(TACIT_SANITIZER)
TEST_F(ScarcityTest, TheDeepestExpressionLeavesAQuarterOfAnEnclavesStack) {
  json value = ColumnAt(0);
  for (size_t depth = 1; depth < kMaxExpressionDepth; ++depth) {
    json outer = Call(depth % 2 == 0 ? "ABS" : "COALESCE", {}, "INTEGER");
    outer["arguments"].push_back(std::move(value));
    value = std::move(outer);
  }
  const json project{{"step", "project"}, {"input", 0}, {"expressions", {value, value}}};
  Parcel request = Request({{ValuesOf(1), project}, SinkInto("insert"), {}, {{5}}});
  request.header["plan"]["distribution"] = {
      {"cores", 2}, {"partitionBytes", 1024}, {"forced", false}};
  const std::string records = client->Withhold(request);
  std::function<void()> serve = [&] { engine.Receive(1, records.data(), records.size()); };

  pthread_attr_t small{};
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, size_t{384} << 10);
  const auto start = [](void* task) -> void* {
    (*static_cast<std::function<void()>*>(task))();
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &small, start, &serve), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&small);
  client = Connect(2);
  EXPECT_EQ(Query({{ScanAll()}}), (Cells{{5, 5}}));
}
#endif

}  // namespace
}  // namespace tacit
