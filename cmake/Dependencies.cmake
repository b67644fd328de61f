# Finds all that the build needs, and names in one message whatever is missing or too old. The least versions are
# Debian 12's, the oldest that metahill is built with.
set(lacking "")

macro(metahill_require name found version least debian)
  if(NOT ${found})
    string(APPEND lacking "\n  ${name} is missing (Debian: ${debian})")
  elseif(NOT "${version}" STREQUAL "" AND "${version}" VERSION_LESS "${least}")
    string(APPEND lacking "\n  ${name} is at ${version}, and must be at least ${least} (Debian: ${debian})")
  endif()
endmacro()

# find_package is given no version, as it would then refuse a newer major one.
macro(metahill_find package least debian)
  find_package(${package} QUIET ${ARGN})
  metahill_require(${package} ${package}_FOUND "${${package}_VERSION}" ${least} ${debian})
endmacro()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  metahill_require(g++ TRUE ${CMAKE_CXX_COMPILER_VERSION} 12 g++)
else()
  metahill_require(clang TRUE ${CMAKE_CXX_COMPILER_VERSION} 14 clang)
endif()

find_package(Threads REQUIRED)
metahill_find(benchmark 1.7 libbenchmark-dev)
metahill_find(Boost 1.74 libboost-iostreams-dev CONFIG COMPONENTS iostreams)
metahill_find(CLI11 2.1 libcli11-dev)
metahill_find(Eigen3 3.4 libeigen3-dev NO_MODULE)
metahill_find(FastFloat 0 libfast-float-dev)
metahill_find(fmt 9 libfmt-dev)
metahill_find(nlohmann_json 3.11 nlohmann-json3-dev)
metahill_find(spdlog 1.10 libspdlog-dev)
metahill_find(SQLite3 0 libsqlite3-dev)
metahill_find(SQLiteCpp 0 libsqlitecpp-dev)
metahill_find(xsimd 8.1 libxsimd-dev)
metahill_find(yaml-cpp 0.7 libyaml-cpp-dev)
find_library(UTF8PROC utf8proc)
metahill_require(utf8proc UTF8PROC "" 0 libutf8proc-dev)
find_library(ICONV iconv)  # glibc has it built in, but conda-forge's header names a library of its own
find_path(XXHASH_INCLUDE_DIR xxhash.h)
metahill_require(xxHash XXHASH_INCLUDE_DIR "" 0 libxxhash-dev)

# These fetch and bundle the report's scripts.
find_program(NPM npm)
find_program(NODE node)
execute_process(COMMAND ${NODE} -p process.versions.node OUTPUT_VARIABLE node_version OUTPUT_STRIP_TRAILING_WHITESPACE)
metahill_require("Node.js with npm" NPM "${node_version}" 18 npm)

if(lacking)
  message(FATAL_ERROR "metahill cannot be built here:${lacking}\n"
          "On Debian 12 or later, install those packages with apt-get. On any Linux, and without root, get them all from "
          "conda-forge, in metahill's source folder:\n"
          "  conda env create -f environment.yml && conda activate metahill\n"
          "and then build or `pip install` again.")
endif()

# Debian's xsimd target names xtl, which only its complex numbers need.
set_target_properties(xsimd PROPERTIES INTERFACE_LINK_LIBRARIES "" INTERFACE_COMPILE_DEFINITIONS "")
if(NOT TARGET yaml-cpp::yaml-cpp)  # its name before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
