# The engine prices its choices with the planner's constants. Each line of the planner's file
# becomes an array, such as kSort, in a header that only relation/costs.cc sees.
set(constants_file ${PROJECT_SOURCE_DIR}/../planner/src/main/resources/dev/tacitdb/planner/optimize/cost/costs.properties)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${constants_file})

file(STRINGS ${constants_file} constants REGEX "^[A-Za-z]+ = ")
list(TRANSFORM constants REPLACE "^([A-Za-z]+) = (.*)$" "inline constexpr double k\\1[] = {\\2}")
list(JOIN constants ";\n" constants)
file(CONFIGURE OUTPUT generated/cost_constants.h
  CONTENT "#pragma once\n\nnamespace tacit::costs {\n${constants};\n}\n")
set_source_files_properties(src/relation/costs.cc PROPERTIES
  INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
