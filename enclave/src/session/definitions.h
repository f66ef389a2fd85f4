// The requests that change the schema.
#pragma once

#include <string_view>

#include "session/statements.h"

namespace tacit {

// Nothing if the type is that of no such request.
Run DefinitionNamed(std::string_view type);

}  // namespace tacit
