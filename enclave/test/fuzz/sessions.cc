// What comes out of TLS: scripts of requests from each kind of client, and bytes from any.
#include "fuzz/rig.h"
#include "fuzz/scripts.h"

namespace tacit::fuzz {
namespace {

constexpr std::array kRoles{Role::kStranger, Role::kUser, Role::kOwner};

// Each is shown to succeed, so that a change to the protocol cannot leave the fuzzer at the door.
json ScriptsOf(Role role) {
  json scripts = Written(role == Role::kStranger ? "stranger" : "user");
  if (role == Role::kOwner) {
    for (const char* part : {"owner", "cluster"}) {
      scripts.insert(scripts.end(), Written(part).begin(), Written(part).end());
    }
  }
  for (const json& script : scripts) {
    Rig& rig = Rig::Unchanged();
    rig.PlayCleanly(rig.As(role), script);
  }
  return scripts;
}

template <Role role>
Inputs ScriptSeeds() {
  Inputs seeds;
  for (const json& script : ScriptsOf(role)) seeds.push_back(script.dump());
  return seeds;
}

template <Role role>
void RunScript(std::string_view input) {
  const json script = json::parse(input, nullptr, false);
  if (!script.is_array()) return;
  Rig& rig = Rig::Unchanged();
  rig.Play(rig.As(role), script);
}

std::string MutateScript(std::string_view input, unsigned seed) {
  json script = json::parse(input, nullptr, false);
  if (!script.is_array()) script = json::array();
  Mutate(script, seed);
  return script.dump();
}

// A schema's version is random, and so stands in an input as these digits.
constexpr std::string_view kAnyVersion = "1000000000000000";

std::string Replaced(std::string text, std::string_view old, std::string_view with) {
  for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + old.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

const std::string& PristineVersion() {
  static const std::string kVersion =
      Rig::Unchanged().As(Role::kOwner).Ask({{"type", "catalog"}}).header["version"].dump();
  return kVersion;
}

// The role, the size of the pieces that the host passes on, and then the stream.
void RunStream(std::string_view input) {
  const std::string& version = PristineVersion();
  Choices choices(input);
  Rig& rig = Rig::Unchanged();
  Client& client = rig.As(choices.Among(kRoles));
  client.bytes_per_call >>= choices.Below(12);
  rig.Send(client, Replaced(std::string(choices.Bytes(input.size())), kAnyVersion, version));
  rig.HangUp();
}

Inputs StreamSeeds() {
  Inputs seeds;
  for (const Role role : kRoles) {
    for (json& script : ScriptsOf(role)) {
      std::string stream{static_cast<char>(role), 0};
      for (json& request : script) {
        json& holder = request.contains("plan") ? request["plan"] : request;
        holder["schemaVersion"] = json::parse(kAnyVersion);
        stream += Rig::Unchanged().Framed(request);
      }
      seeds.push_back(stream);
    }
  }
  return seeds;
}

}  // namespace

std::vector<Target> SessionTargets() {
  return {{"stream", RunStream, StreamSeeds},
          {"stranger", RunScript<Role::kStranger>, ScriptSeeds<Role::kStranger>, MutateScript},
          {"user", RunScript<Role::kUser>, ScriptSeeds<Role::kUser>, MutateScript},
          {"owner", RunScript<Role::kOwner>, ScriptSeeds<Role::kOwner>, MutateScript}};
}

}  // namespace tacit::fuzz
