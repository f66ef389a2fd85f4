#include "cluster/admission.h"

#include <algorithm>
#include <string>

namespace tacit::cluster {
namespace {

// Verifying takes tens of milliseconds, so a verdict is kept for the rest of such a period.
constexpr int64_t kPeriodSeconds = 300;
constexpr size_t kMaxCallers = 4096;

[[noreturn]] void Refuse(const std::string& cause) {
  throw Error(sqlstate::kInvalidAuthorization,
              "A worker of the cluster was refused the job's key: " + cause +
                  ". Have it taken out of the cluster, or use distribute=never.");
}

Evidence EvidenceIn(const Note& introduction) {
  const Bytes& both = introduction.bytes;
  const auto split =
      static_cast<std::ptrdiff_t>(NumberReader(introduction.numbers).Take(both.size()));
  return {{both.begin(), both.begin() + split}, {both.begin() + split, both.end()}};
}

}  // namespace

Bytes WorkersClaim(const Bytes& tls_key) {
  constexpr std::string_view kRole = "tacit worker ";
  Bytes claim(kRole.begin(), kRole.end());
  claim.insert(claim.end(), tls_key.begin(), tls_key.end());
  return claim;
}

Note NoteOf(const Evidence& evidence) {
  Note note{Verb::kDone, {evidence.evidence.size()}, evidence.evidence};
  note.bytes.insert(note.bytes.end(), evidence.endorsements.begin(), evidence.endorsements.end());
  return note;
}

std::optional<Bytes> Attestor::ClaimOf(const Evidence& evidence, const WorkerPolicy& policy) {
  if (hardware_ == nullptr) return std::nullopt;
  const std::optional<Attested> worker = Verify(evidence, policy.now_seconds);
  if (!worker) Refuse("it has no authentic and current evidence of running in an SGX enclave");
  if (!worker->is_twin) Refuse("it runs another enclave than the server does");
  if (worker->tcb == TcbStatus::kRevoked ||
      std::count(policy.accepted.begin(), policy.accepted.end(), worker->tcb) == 0) {
    Refuse("its TCB status is " + std::string(kTcbNames.begin()[static_cast<size_t>(worker->tcb)]) +
           ", which the connection's tcb property does not accept");
  }
  return worker->claim;
}

// The period is part of the key, so that one client's clock cannot decide for another.
std::optional<Attested> Attestor::Verify(const Evidence& evidence, int64_t at_seconds) {
  Note asked = NoteOf(evidence);
  asked.numbers.push_back(static_cast<uint64_t>(at_seconds / kPeriodSeconds));
  const Bytes flat = asked.Flatten();
  const Digest digest = ExtendDigest({}, flat.data(), flat.size());
  const std::lock_guard lock(mutex_);
  if (const auto known = verified_.find(digest); known != verified_.end()) return known->second;
  std::optional<Attested> verdict = hardware_->Verify(evidence, at_seconds);
  if (verified_.size() == kMaxCallers) verified_.clear();
  if (verdict) verified_.emplace(digest, *verdict);
  return verdict;
}

Bytes Admission::Answer(uint64_t caller, const Bytes& message) {
  try {
    return Advance(caller, message);
  } catch (const ConnectionLost&) {
    Refuse("its TLS handshake failed");
  }
}

Bytes Admission::Advance(uint64_t caller, const Bytes& message) {
  auto found = handshakes_.find(caller);
  if (found == handshakes_.end()) {
    RequireHonest(handshakes_.size() < kMaxCallers, "too many workers are waiting for a key");
    Handshake handshake{attestor_.ClaimOf(EvidenceIn(Note::Parse(message)), policy_), {}};
    found = handshakes_.emplace(caller, std::move(handshake)).first;
  } else {
    found->second.tls.PutRecords(message.data(), message.size());
  }
  auto& [claim, tls] = found->second;
  if (!tls.Handshake()) return tls.TakeRecords();
  if (claim && *claim != WorkersClaim(tls.PeerKey())) {
    Refuse("its evidence is for another TLS key, or is not a worker's");
  }
  SendTicket(tls, ticket_);
  Bytes records = tls.TakeRecords();
  handshakes_.erase(found);
  return records;
}

}  // namespace tacit::cluster
