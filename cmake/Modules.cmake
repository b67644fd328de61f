# metahill_module(<folder> [COLD] [USES <module>...] [LIBRARIES <target>...])
#
# Makes the sources of a folder a part of the library. core/api is the module `api`, included as
# "metahill/api/..."; envs/trunk is `envs/trunk`, included as "metahill/envs/trunk/...". Each module has an
# include root of its own, so it can see only the modules that it USES. COLD code is optimised less, which
# builds it sooner.
function(metahill_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg COLD "" "USES;LIBRARIES")
  string(REGEX REPLACE "^core/" "" module ${folder})
  string(REPLACE / _ target metahill_${module})

  set(root ${PROJECT_BINARY_DIR}/modules/${target})
  cmake_path(GET module PARENT_PATH parent)
  foreach(include ${root} ${PROJECT_BINARY_DIR}/include)
    file(MAKE_DIRECTORY ${include}/metahill/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${include}/metahill/${module} SYMBOLIC)
  endforeach()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(${target} OBJECT ${sources})
  list(TRANSFORM arg_USES REPLACE / _)
  list(TRANSFORM arg_USES PREPEND metahill_)
  target_include_directories(${target} PUBLIC ${root})
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
  if(arg_COLD)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT METAHILL_SANITIZE)
    # They change no result. Lane code gains from interleaved operations, and from constants read from memory.
    target_compile_options(${target} PRIVATE -mtune=generic -fschedule-insns -fsched-pressure)
  endif()

  target_link_libraries(metahill PRIVATE ${target})
endfunction()

# Every folder under learners/ or envs/ is a module that sees the api and its kind's common/ folder. One that
# needs more has a CMakeLists.txt of its own.
function(metahill_add_components kind)
  file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/${kind}/*)
  foreach(folder IN LISTS folders)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    elseif(${kind}/common IN_LIST folders AND NOT folder STREQUAL ${kind}/common)
      metahill_module(${folder} USES api ${kind}/common)
    elseif(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${folder})
      metahill_module(${folder} USES api)
    endif()
  endforeach()
endfunction()
