# metahill_compile_as(<target> hot|cold)
#
# Hot code runs in a study's loops. Cold code is optimised less, which builds it sooner.
set(options_of_cold $<$<CONFIG:Release>:-O1>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT METAHILL_SANITIZE)
  # They change no result. Lane code gains from interleaved operations, and from constants read from memory.
  set(options_of_hot -mtune=generic -fschedule-insns -fsched-pressure)
endif()

# The libraries' headers are compiled once for each kind. They then fit only one CPU level.
set(headers algorithm array chrono cmath filesystem functional map memory mutex numeric optional set span string variant
            vector fmt/format.h fmt/ranges.h)
set(headers_of_hot ${headers} xsimd/xsimd.hpp)
set(headers_of_cold ${headers_of_hot} nlohmann/json.hpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT METAHILL_ALL_LEVELS)
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  foreach(kind hot cold)
    add_library(precompiled_${kind} OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
    target_link_libraries(precompiled_${kind} PUBLIC fmt::fmt xsimd nlohmann_json::nlohmann_json)
    target_compile_options(precompiled_${kind} PRIVATE ${options_of_${kind}})
    list(TRANSFORM headers_of_${kind} REPLACE ".+" "<\\0>")
    target_precompile_headers(precompiled_${kind} PRIVATE ${headers_of_${kind}})
  endforeach()
endif()

function(metahill_compile_as target kind)
  target_compile_options(${target} PRIVATE ${options_of_${kind}})
  if(TARGET precompiled_${kind})
    target_link_libraries(${target} PRIVATE fmt::fmt xsimd)
    target_precompile_headers(${target} REUSE_FROM precompiled_${kind})
  endif()
endfunction()
