# METAHILL_INTERFACE defines a hash of the headers whose layout a plug-in and the library must agree on.
set(interface_headers cache channels declarations environment factory fields game_tree learner metrics outcome
                      parameters percept practice lane_factory random registration registry scene)
list(TRANSFORM interface_headers PREPEND api/)
set(interface "")
foreach(header IN LISTS interface_headers ITEMS simd/lanes simd/wide)
  set(header ${PROJECT_SOURCE_DIR}/core/metahill/${header}.hpp)
  file(SHA256 ${header} hash)
  string(SHA256 interface ${interface}${hash})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
endforeach()
string(SUBSTRING ${interface} 0 8 interface)
set(METAHILL_INTERFACE "METAHILL_INTERFACE=\"${interface}\"")

# Adds a source file with the hashes that identify the code of a run.
function(metahill_add_source_hashes target)
  file(GLOB_RECURSE hashed CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/*.[ch]pp ${PROJECT_SOURCE_DIR}/learners/*.[ch]pp
       ${PROJECT_SOURCE_DIR}/envs/*.[ch]pp)
  set(output ${PROJECT_BINARY_DIR}/source_hashes.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/HashSources.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${output}
            "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" -P ${script}
    DEPENDS ${hashed} ${script}
    COMMENT "Hashing the sources" VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
