// What a worker is given inside TLS once it has been admitted to a job.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "crypto/key.h"
#include "crypto/tls.h"

namespace tacit::cluster {

struct Ticket {
  uint64_t job;
  Key key;  // Random, and for this job alone.
  std::string plan;
};

// Leaks: the plan's length.
void SendTicket(TlsConnection& worker, const Ticket& ticket);
// Nothing until its records have come, which they do together.
std::optional<Ticket> ReceiveTicket(TlsConnection& server);

}  // namespace tacit::cluster
