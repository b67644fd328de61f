# Writes metahill/version.hpp. The interface's hash covers the headers whose layout a plug-in and the library
# must agree on.
set(interface_headers cache channels declarations environment fields lanes learner metrics outcome parameters
                      percept random registry scene wide)
set(METAHILL_INTERFACE "")
foreach(header IN LISTS interface_headers)
  set(header ${PROJECT_SOURCE_DIR}/core/api/${header}.hpp)
  file(SHA256 ${header} hash)
  string(SHA256 METAHILL_INTERFACE ${METAHILL_INTERFACE}${hash})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
endforeach()
string(SUBSTRING ${METAHILL_INTERFACE} 0 8 METAHILL_INTERFACE)

foreach(include modules/metahill_api include)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${include}/metahill/version.hpp CONTENT [[
#pragma once

#define METAHILL_VERSION "@PROJECT_VERSION@"
#define METAHILL_INTERFACE "@METAHILL_INTERFACE@"
]])
endforeach()

file(GLOB_RECURSE hashed CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/*.[ch]pp ${PROJECT_SOURCE_DIR}/learners/*.[ch]pp
     ${PROJECT_SOURCE_DIR}/envs/*.[ch]pp)
string(JOIN " " tools ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS} ${METAHILL_ABI_FLAGS} ${Eigen3_VERSION} ${xsimd_VERSION})
set(METAHILL_HASHES ${PROJECT_BINARY_DIR}/source_hashes.cpp)
add_custom_command(
  OUTPUT ${METAHILL_HASHES}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${METAHILL_HASHES} "-DTOOLS=${tools}"
          "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" -P ${CMAKE_CURRENT_LIST_DIR}/HashSources.cmake
  DEPENDS ${hashed} ${CMAKE_CURRENT_LIST_DIR}/HashSources.cmake
  COMMENT "Hashing the sources" VERBATIM)
