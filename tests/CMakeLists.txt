find_package(GTest REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC metahill GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json)
target_compile_options(test_support PUBLIC $<$<CONFIG:Release>:-O0>)
target_compile_definitions(test_support PRIVATE METAHILL_COMMAND="$<TARGET_FILE:metahill_cli>"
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
  add_dependencies(${target} metahill_cli)
  add_test(NAME ${folder} COMMAND ${target} --gtest_brief=1)
endforeach()
