# metahill_plugin(<target> NAME <name> SOURCES <file>... [TEST <file>])
#
# Builds lib<name>.so. A test is a program that gets the plug-in's path as its argument.
function(metahill_plugin target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;TEST" "SOURCES")
  add_library(${target} MODULE ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE metahill::metahill)
  # Hidden, so that two plug-ins may each have a class of one name.
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${arg_NAME} CXX_VISIBILITY_PRESET hidden)
  if(NOT CMAKE_BUILD_TYPE)
    target_compile_options(${target} PRIVATE -O3 -DNDEBUG)
  endif()
  if(arg_TEST)
    add_executable(${target}_test ${arg_TEST})
    target_link_libraries(${target}_test PRIVATE metahill::metahill)
    add_test(NAME ${arg_NAME} COMMAND ${target}_test $<TARGET_FILE:${target}>)
  endif()
endfunction()
