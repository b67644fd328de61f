cmake_minimum_required(VERSION 3.21)
project(compare LANGUAGES CXX)

# An installed metahill; or with -DMETAHILL_GIT=URL, one that is fetched and built here.
if(METAHILL_GIT)
  include(FetchContent)
  FetchContent_Declare(metahill GIT_REPOSITORY ${METAHILL_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(metahill)
else()
  find_package(metahill REQUIRED)
endif()

add_executable(compare main.cpp)
target_link_libraries(compare PRIVATE metahill::metahill)
