find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

metahill_plugin(faulty_plugin NAME faulty SOURCES plugins/faulty.cpp plugins/faulty_world.cpp)
metahill_plugin(namesake_plugin NAME namesake SOURCES plugins/namesake.cpp)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC metahill GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json
                                         rapidcheck SQLiteCpp)
target_compile_options(test_support PUBLIC $<$<CONFIG:Release>:-O0>)
target_compile_definitions(test_support PRIVATE METAHILL_COMMAND="$<TARGET_FILE:metahill_cli>"
                                                METAHILL_FAULTY_PLUGIN="$<TARGET_FILE:faulty_plugin>"
                                                METAHILL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program for each folder that holds *_test.cpp files: tests/core/api becomes test_core_api.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REPLACE / _ target test_${folder})
  file(GLOB sources ${folder}/*_test.cpp)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE test_support)
  add_dependencies(${target} metahill_cli faulty_plugin namesake_plugin)
  add_test(NAME ${folder} COMMAND ${target} --gtest_brief=1)
endforeach()

get_property(layers GLOBAL PROPERTY METAHILL_LAYERS)
file(CONFIGURE OUTPUT layers.txt CONTENT "${layers}")
add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh ${CMAKE_CURRENT_BINARY_DIR}/layers.txt)

function(list_objects file)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  file(GENERATE OUTPUT ${file} CONTENT "$<JOIN:${ARGN},\n>\n")
endfunction()
get_target_property(exact metahill LINK_LIBRARIES)
list(FILTER exact INCLUDE REGEX "^metahill_(simd|api|toolkit|study|runner|results|stats|export|learners_.*|envs_.*)$")
get_property(once GLOBAL PROPERTY METAHILL_COMPILED_ONCE)
list_objects(exact.txt ${exact})
list_objects(once.txt ${once} metahill_cli)
add_test(NAME portable COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/portable.sh exact.txt once.txt)

# The examples and fuzz targets are compiled here too, so that warnings and the linter reach them.
file(GLOB others CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/*.cpp fuzz/*.cpp)
add_library(test_examples OBJECT ${others})
set_target_properties(test_examples PROPERTIES UNITY_BUILD OFF)
target_link_libraries(test_examples PRIVATE metahill)
target_compile_options(test_examples PRIVATE -O0)

if(NOT METAHILL_SANITIZE)
  add_test(NAME examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh $<TARGET_FILE:metahill_cli>)
  add_test(NAME browser COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/browser/pages.test.mjs)
  set_tests_properties(browser PROPERTIES ENVIRONMENT METAHILL=$<TARGET_FILE:metahill_cli>)
  add_test(NAME claims COMMAND metahill_cli reproduce --out ${CMAKE_CURRENT_BINARY_DIR}/claims)
  file(GLOB studies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/studies/*.yaml)
  foreach(study IN LISTS studies)
    cmake_path(GET study STEM name)
    add_test(NAME studies/${name} COMMAND metahill_cli run ${study} --out ${CMAKE_CURRENT_BINARY_DIR}/studies/${name})
  endforeach()
endif()
