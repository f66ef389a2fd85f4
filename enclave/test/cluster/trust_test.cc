// A cluster that cheats, and workers that may not be trusted.
#include <utility>

#include "cluster/jobs.h"
#include "support/fake_hardware.h"
#include "support/state_of.h"

namespace tacit::cluster {
namespace {

Steps Sorting() { return {Scan(0), SortBy(0, {0, 1, 2})}; }

using Cheat = std::function<void(Blocks&)>;

// The victim is a task of the third stage of four, each of four tasks. Its first input is the
// parameters, and the others all have one size.
class CheatingTest : public ClusterTest {
 protected:
  CheatingTest() { AddTable(RandomTable(random, ShapesOf(50), 128), false); }

  // `watch` sees the inputs of the tasks before.
  std::string StateWith(
      const Cheat& cheat, const Cheat& watch = [](Blocks&) {}) {
    size_t task = 0;
    cluster.tamper_with_inputs = [&](NodeId, size_t, Blocks& inputs) {
      (++task == kVictim ? cheat : watch)(inputs);
    };
    return StateOf([&] { Spread(Sorting()); });
  }

  static constexpr size_t kVictim = 10;
};

TEST_F(CheatingTest, TheOrderOfATasksInputsDoesNotMatter) {
  cluster.tamper_with_inputs = [](NodeId, size_t, Blocks& inputs) {
    std::swap(inputs.front(), inputs.back());
  };
  ExpectAlike(Sorting(), true);
  EXPECT_EQ(cluster.tasks, 16U);
}

TEST_F(CheatingTest, ADroppedOrDoubledBlockIsAnError) {
  EXPECT_EQ(StateWith([](Blocks& inputs) { inputs.pop_back(); }), "XX001");
  EXPECT_EQ(StateWith([](Blocks& inputs) { inputs.push_back(inputs.back()); }), "XX001");
  EXPECT_EQ(StateWith([](Blocks& inputs) { inputs[1] = inputs[2]; }), "XX001");
  EXPECT_EQ(cluster.ended_jobs, 3U);
}

TEST_F(CheatingTest, ABlockForAnotherPartitionOrStageIsAnError) {
  std::vector<Blocks> earlier;
  const Cheat watch = [&](Blocks& inputs) { earlier.push_back(inputs); };
  for (const size_t task : {kVictim - 1, kVictim - 4}) {
    earlier.clear();
    EXPECT_EQ(StateWith([&](Blocks& inputs) { inputs.back() = earlier[task - 1].back(); }, watch),
              "XX001");
    earlier.clear();
    EXPECT_EQ(StateWith([&](Blocks& inputs) { inputs.push_back(earlier[task - 1].back()); }, watch),
              "XX001");
  }
}

TEST_F(CheatingTest, TheSameBlockOfAnEarlierRunIsAnError) {
  Blocks old;
  EXPECT_NE(StateWith([&](Blocks& inputs) { old = inputs; }), "XX001");
  EXPECT_EQ(StateWith([&](Blocks& inputs) { inputs.back() = old.back(); }), "XX001");
}

TEST_F(CheatingTest, AChangedByteIsAnErrorWhereverItIs) {
  size_t bytes = 1;
  for (size_t at = 0; at < bytes; at += RUNNING_ON_VALGRIND ? 4000 : 19) {
    const Cheat flip = [&](Blocks& inputs) {
      bytes = inputs.back().size();
      inputs.back()[at] ^= 1;
    };
    EXPECT_EQ(StateWith(flip), "XX001") << at;
  }
  EXPECT_EQ(StateWith([](Blocks& inputs) { inputs.back().pop_back(); }), "XX001");
}

TEST_F(CheatingTest, TheServerChecksWhatItCollects) {
  const std::vector<Cheat> cheats{[](Blocks& results) { results.pop_back(); },
                                  [](Blocks& results) { results[0] = results[1]; },
                                  [](Blocks& results) { std::swap(results[0], results[1]); },
                                  [](Blocks& results) { results[1].back() ^= 1; }};
  for (const Cheat& cheat : cheats) {
    cluster.tamper_with_results = cheat;
    EXPECT_EQ(StateOf([&] { Spread(Sorting()); }), "XX001");
  }
}

TEST_F(CheatingTest, ACancelEndsTheJob) {
  cluster.tamper_with_introduction = [&](Bytes&) { canceled = true; };
  EXPECT_EQ(StateOf([&] { Spread(Sorting()); }), "57014");
  EXPECT_EQ(cluster.tasks, 0U);
  EXPECT_EQ(cluster.ended_jobs, 1U);
}

TEST_F(CheatingTest, ACancelIsSeenBetweenStepsThatRunNoKernel) {
  canceled = true;
  EXPECT_EQ(StateOf([&] { Alone({Scan(0)}); }), "57014");
  forced = false;
  EXPECT_EQ(StateOf([&] { Spread({Scan(0)}); }), "57014");
}

TEST_F(CheatingTest, AWorkerAnswersAnyNoteWithoutHarm) {
  Spread(Sorting());
  TestWorker& worker = *cluster.workers[0];
  EXPECT_EQ(worker.Ask({Verb::kRun, {1, 3, 0, 0, 0, 0, 0}}).verb, Verb::kFailed);
  EXPECT_EQ(worker.Ask({Verb::kHandshake, {9}, Bytes(100, 7)}).verb, Verb::kFailed);
  EXPECT_EQ(worker.Ask({Verb::kStage, {9}}).verb, Verb::kFailed);
  EXPECT_EQ(Note::Parse(worker.worker.Serve(Bytes(24, 0xff))).verb, Verb::kFailed);
  ExpectAlike(Sorting(), true);
}

class AdmissionTest : public testing::Test {
 protected:
  // A refused worker must have been given no key, and so run no task.
  std::string Refusal(Jobs& jobs) {
    jobs.AddTable(20, 10);
    const size_t tasks = jobs.cluster.tasks;
    try {
      jobs.ExpectAlike(Sorting(), true);
      return "";
    } catch (const Error& error) {
      EXPECT_STREQ(error.state(), "28000");
      EXPECT_EQ(jobs.cluster.tasks, tasks);
      return error.what();
    }
  }

  bool Says(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
  }

  FakeHardware hardware;
  Jobs attested{&hardware, &hardware};
};

TEST_F(AdmissionTest, TheSameEnclaveInAnAcceptedStateIsAdmitted) {
  hardware.finds_tcb = TcbStatus::kSwHardeningNeeded;
  EXPECT_TRUE(Says(Refusal(attested), "its TCB status is SWHardeningNeeded"));
  attested.policy.accepted.push_back(TcbStatus::kSwHardeningNeeded);
  EXPECT_EQ(Refusal(attested), "");
  EXPECT_EQ(hardware.verifications, 2);
}

TEST_F(AdmissionTest, ARevokedPlatformIsNeverAccepted) {
  hardware.finds_tcb = TcbStatus::kRevoked;
  attested.policy.accepted.push_back(TcbStatus::kRevoked);
  EXPECT_TRUE(Says(Refusal(attested), "Revoked"));
}

TEST_F(AdmissionTest, AnotherEnclaveIsRefused) {
  hardware.finds_twin = false;
  EXPECT_TRUE(Says(Refusal(attested), "another enclave"));
}

TEST_F(AdmissionTest, EvidenceThatHasExpiredIsRefusedThoughItWasOnceAccepted) {
  hardware.valid_until = 1000;
  EXPECT_EQ(Refusal(attested), "");
  attested.policy.now_seconds = 1001;
  EXPECT_TRUE(Says(Refusal(attested), "no authentic and current evidence"));
}

TEST_F(AdmissionTest, AWorkerWithNoHardwareIsRefusedUnlessTheServerHasNone) {
  Jobs insecure_workers(&hardware, nullptr);
  EXPECT_TRUE(Says(Refusal(insecure_workers), "no authentic and current evidence"));
  Jobs insecure_server(nullptr, nullptr);
  EXPECT_EQ(Refusal(insecure_server), "");
}

TEST_F(AdmissionTest, AServersEvidenceOfTheRightKeyIsOfNoUse) {
  attested.cluster.tamper_with_introduction = [](Bytes& own) {
    Note note = Note::Parse(own);
    const size_t role = WorkersClaim({}).size();
    note.bytes.erase(note.bytes.begin(), note.bytes.begin() + static_cast<std::ptrdiff_t>(role));
    note.numbers[0] -= role;
    own = note.Flatten();
  };
  EXPECT_TRUE(Says(Refusal(attested), "is not a worker's"));
}

TEST_F(AdmissionTest, AnotherWorkersEvidenceIsOfNoUse) {
  const Bytes genuine = attested.cluster.workers[0]->Ask({Verb::kIntroduce}).Flatten();
  Jobs impostors(&hardware, nullptr);
  impostors.cluster.tamper_with_introduction = [&](Bytes& own) { own = genuine; };
  EXPECT_TRUE(Says(Refusal(impostors), "another TLS key"));
}

}  // namespace
}  // namespace tacit::cluster
