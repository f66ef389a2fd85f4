// JSON from its text, within the engine's limits.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace tacit {

// Null unless the text is JSON. One that is too deep or has too many values is an Error.
// Letting go of a document takes no memory, so it is safe once there is none.
std::shared_ptr<const nlohmann::json> ParseDocument(std::string_view text);

}  // namespace tacit
