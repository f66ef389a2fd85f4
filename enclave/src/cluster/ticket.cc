#include "cluster/ticket.h"

#include "cluster/note.h"
#include "platform/limits.h"

namespace tacit::cluster {
namespace {

void ReadAll(TlsConnection& connection, void* into, size_t bytes) {
  for (size_t done = 0; done < bytes;) {
    const size_t read = connection.Read(static_cast<char*>(into) + done, bytes - done);
    RequireHonest(read > 0, "a job's key is cut short");
    done += read;
  }
}

}  // namespace

void SendTicket(TlsConnection& worker, const Ticket& ticket) {
  const uint64_t plan_bytes = ticket.plan.size();
  worker.Write(&ticket.job, sizeof ticket.job);
  worker.Write(ticket.key.bytes.data(), ticket.key.bytes.size());
  worker.Write(&plan_bytes, sizeof plan_bytes);
  worker.Write(ticket.plan.data(), plan_bytes);
}

std::optional<Ticket> ReceiveTicket(TlsConnection& server) {
  Ticket ticket{};
  const size_t read = server.Read(&ticket.job, sizeof ticket.job);
  if (read == 0) return std::nullopt;
  ReadAll(server, reinterpret_cast<char*>(&ticket.job) + read, sizeof ticket.job - read);
  ReadAll(server, ticket.key.bytes.data(), ticket.key.bytes.size());
  uint64_t plan_bytes = 0;
  ReadAll(server, &plan_bytes, sizeof plan_bytes);
  RequireHonest(plan_bytes <= kMaxHeaderBytes, "a plan is too long");
  ticket.plan.resize(plan_bytes);
  ReadAll(server, ticket.plan.data(), plan_bytes);
  return ticket;
}

}  // namespace tacit::cluster
