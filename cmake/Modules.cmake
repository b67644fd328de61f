# metahill_module(<folder> [COLD] [NO_LANES] [USES <module>...] [LIBRARIES <target>...])
#
# Makes the sources of a folder a part of the library. core/metahill/api is the module `api`, included as
# "metahill/api/..."; envs/trunk is `envs/trunk`, included as "envs/trunk/...". A module may include only those
# that it USES, and theirs; the test `layers` holds it to that. COLD code is optimised less, which builds it sooner.
# A module with NO_LANES passes no Pack to another, so a package compiles it once for all CPU levels.
function(metahill_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COLD;NO_LANES" "" "USES;LIBRARIES")
  string(REGEX REPLACE "^core/metahill/" "" module ${folder})
  string(REPLACE / _ target metahill_${module})
  list(TRANSFORM arg_USES REPLACE / _)
  list(TRANSFORM arg_USES PREPEND metahill_)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(${target} OBJECT ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})

  set(visible ${folder})
  foreach(used IN LISTS arg_USES)
    get_target_property(theirs ${used} METAHILL_VISIBLE)
    list(APPEND visible ${theirs})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${target} PROPERTIES METAHILL_VISIBLE "${visible}")
  list(JOIN visible " " line)
  set_property(GLOBAL APPEND_STRING PROPERTY METAHILL_LAYERS "${line}\n")

  if(arg_COLD)
    metahill_compile_as(${target} cold)
  else()
    metahill_compile_as(${target} hot)
  endif()
  metahill_add_to_levels(${target} ${arg_NO_LANES})
endfunction()

# Every folder under learners/ or envs/ is a module that sees the toolkit, the api and its kind's common/ folder. One that
# needs more has a CMakeLists.txt of its own.
function(metahill_add_components kind)
  file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/${kind}/*)
  list(REMOVE_ITEM folders ${kind}/common)
  metahill_module(${kind}/common USES toolkit)
  foreach(folder IN LISTS folders)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    elseif(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${folder})
      metahill_module(${folder} USES ${kind}/common)
    endif()
  endforeach()
endfunction()
