# metahill_compile_as(<target> hot|cold)
#
# Hot code runs in a study's loops. Cold code is optimised less, which builds it sooner.
set(options_of_cold $<$<CONFIG:Release>:-O1>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT METAHILL_SANITIZE)
  # They change no result. Lane code gains from interleaved operations, and from constants read from memory.
  set(options_of_hot -fschedule-insns -fsched-pressure)
  list(APPEND options_of_cold -fno-inline-functions-called-once -fno-tree-pta -fno-ipa-modref)
  # The compiler saves a tenth of its time if it collects its garbage less often.
  add_compile_options(-mtune=generic --param=ggc-min-heapsize=600000)
endif()

# The libraries' headers are compiled once. They then fit only one CPU level.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT METAHILL_ALL_LEVELS)
  set(headers algorithm array chrono cmath filesystem functional map memory mutex numeric optional set span string variant
              vector fmt/format.h fmt/ranges.h nlohmann/json.hpp xsimd/xsimd.hpp)
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  add_library(precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(precompiled PUBLIC fmt::fmt xsimd nlohmann_json::nlohmann_json)
  target_precompile_headers(precompiled PRIVATE ${headers})
endif()

function(metahill_compile_as target kind)
  target_compile_options(${target} PRIVATE ${options_of_${kind}})
  # One module does without them, to keep a second core busy meanwhile.
  if(TARGET precompiled AND NOT target STREQUAL metahill_support)
    target_link_libraries(${target} PRIVATE fmt::fmt xsimd)
    target_precompile_headers(${target} REUSE_FROM precompiled)
  endif()
endfunction()
