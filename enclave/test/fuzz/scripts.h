// A script is a JSON list of requests' headers. A header's `body` is a few words that repeat for as
// long as the header calls for, with `stride` added at each turn. scripts.json has those written by
// hand.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "platform/limits.h"

namespace tacit::fuzz {

// One of the file's parts, with its shorthand spelled out.
const nlohmann::json& Written(const char* part);

std::vector<Word> BodyOf(const nlohmann::json& header);

// Changes a value or two, mostly to what some written script has in such a place.
void Mutate(nlohmann::json& value, unsigned seed);

}  // namespace tacit::fuzz
