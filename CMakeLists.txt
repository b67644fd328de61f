cmake_minimum_required(VERSION 3.21)
file(STRINGS core/metahill/support/version.hpp version REGEX "define METAHILL_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(metahill VERSION ${version} DESCRIPTION "Compares learners on equal terms" LANGUAGES CXX)

option(METAHILL_TESTS "Build the tests and benchmarks" OFF)
option(METAHILL_WERROR "Treat warnings as errors" OFF)
option(METAHILL_UNITY "Compile each folder as one translation unit" ON)
option(METAHILL_ALL_LEVELS "Build the library for each CPU level, as a package needs, in place of METAHILL_CPU" OFF)
set(METAHILL_SANITIZE "" CACHE STRING "For -fsanitize=, such as address,undefined")

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Identity.cmake)
include(cmake/Levels.cmake)
include(cmake/Modules.cmake)

# One shared library holds every module, so components register themselves on loading and plug-ins share
# the registry.
add_library(metahill SHARED)
add_library(metahill::metahill ALIAS metahill)
target_include_directories(metahill INTERFACE ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR})
target_compile_features(metahill PUBLIC cxx_std_20)
target_compile_options(metahill INTERFACE ${METAHILL_ABI_FLAGS})
target_compile_definitions(metahill INTERFACE ${METAHILL_INTERFACE} ${METAHILL_ANY_LEVEL})
target_link_options(metahill PRIVATE LINKER:-Bsymbolic-functions)  # its own calls skip the linkage table

add_subdirectory(core)
metahill_add_components(learners)
metahill_add_components(envs)
metahill_link_levels()
add_subdirectory(apps)
include(cmake/Install.cmake)

if(METAHILL_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
if(METAHILL_SANITIZE MATCHES fuzzer)
  add_subdirectory(tests/fuzz)
endif()
