# Run at build time, with ROOT, COMPILER and OUTPUT: writes the hashes that identify "the code" of a run.
# A component's hash covers its own file, its kind's common/ folder, and the files beside it that register
# nothing. So a new learner keeps the others' results, and any edit that could change a run does not. Files
# named *drawing.* only draw, and are left out.
function(hash_files result)
  set(all "")
  foreach(path IN LISTS ARGN)
    file(SHA256 ${ROOT}/${path} one)
    string(APPEND all ${one})
  endforeach()
  string(SHA256 all "${all}")
  set(${result} ${all} PARENT_SCOPE)
endfunction()

function(sources_in result)
  list(TRANSFORM ARGN PREPEND ${ROOT}/)
  file(GLOB_RECURSE found RELATIVE ${ROOT} ${ARGN})
  list(FILTER found INCLUDE REGEX "\\.[ch]pp$")
  list(FILTER found EXCLUDE REGEX "(drawing|scene)\\.[ch]pp$")
  set(${result} ${found} PARENT_SCOPE)
endfunction()

set(core api/* simd/* toolkit/* results/run.* study/pairing.* study/saved_states.*
         runner/array_* runner/batch* runner/buffers.* runner/crowd.* runner/disturbances.* runner/divergence.* runner/episode_log.*
         runner/instances.* runner/lifted_learner.* runner/play.* runner/runs.* runner/state.* runner/stepper.*
         support/*_reader.* support/notation.* support/numbers.* support/text.*)
list(TRANSFORM core PREPEND core/metahill/)
sources_in(core ${core})
hash_files(core_hash ${core})

set(rows "")
file(GLOB folders LIST_DIRECTORIES true RELATIVE ${ROOT} ${ROOT}/learners/* ${ROOT}/envs/*)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH kind)
  sources_in(shared ${kind}/common/*)
  sources_in(own ${folder}/*)
  set(components "")
  foreach(path IN LISTS own)
    file(STRINGS ${ROOT}/${path} registers REGEX "^METAHILL_REGISTER")
    if(registers)
      list(APPEND components ${path})
    else()
      list(APPEND shared ${path})
    endif()
  endforeach()
  foreach(path IN LISTS components)
    hash_files(hash ${path} ${shared})
    string(APPEND rows "    {\"${path}\", \"${hash}\"},\n")
  endforeach()
endforeach()

file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include "metahill/support/source_hashes.hpp"

namespace metahill::built {

constexpr Source sources[] = {
@rows@};
const std::string_view core_hash = "@core_hash@";
const std::string_view compiler = "@COMPILER@";
const std::span<const Source> components = sources;

}  // namespace metahill::built
]])
