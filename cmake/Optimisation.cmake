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

# The libraries' headers are compiled once, and then fit only one CPU level. From g++ 13 on they also fit only one kind.
set(precompiled_for_hot precompiled_hot)
set(precompiled_for_cold precompiled_hot)
set(kinds hot)
if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  set(precompiled_for_cold precompiled_cold)
  list(APPEND kinds cold)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT METAHILL_ALL_LEVELS)
  set(headers algorithm array chrono cmath filesystem functional map memory mutex numeric optional set span string variant
              vector fmt/format.h fmt/ranges.h nlohmann/json.hpp xsimd/xsimd.hpp)
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  foreach(kind IN LISTS kinds)
    add_library(precompiled_${kind} OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
    target_link_libraries(precompiled_${kind} PUBLIC fmt::fmt xsimd nlohmann_json::nlohmann_json)
    target_compile_options(precompiled_${kind} PRIVATE ${options_of_${kind}})
    target_precompile_headers(precompiled_${kind} PRIVATE ${headers})
  endforeach()
endif()

function(metahill_compile_as target kind)
  target_compile_options(${target} PRIVATE ${options_of_${kind}})
  # One module does without them, to keep a second core busy meanwhile.
  if(TARGET ${precompiled_for_${kind}} AND NOT target STREQUAL metahill_support)
    target_link_libraries(${target} PRIVATE fmt::fmt xsimd)
    target_precompile_headers(${target} REUSE_FROM ${precompiled_for_${kind}})
  endif()
endfunction()
