# METAHILL_ALL_LEVELS makes one build run at full speed on any CPU. lib/libmetahill.so is then for the lowest level,
# and glibc's loader prefers the best copy in lib/glibc-hwcaps/LEVEL/ that the CPU can run. It does so only for a
# library that is asked for by name, so a program or an extension must link to it rather than open it by its path.

# Builds a module's sources again for each higher level. Code that is compiled ONCE serves all levels instead.
function(metahill_add_to_levels target once)
  if(once)
    target_compile_definitions(${target} PRIVATE ${METAHILL_ANY_LEVEL})
    set_property(GLOBAL APPEND PROPERTY METAHILL_COMPILED_ONCE ${target})
    return()
  endif()
  target_link_libraries(metahill PRIVATE ${target})
  foreach(level IN LISTS METAHILL_HIGHER_LEVELS)
    get_target_property(sources ${target} SOURCES)
    add_library(${target}_${level} OBJECT ${sources})
    get_target_property(options ${target} COMPILE_OPTIONS)
    list(TRANSFORM options REPLACE "^-march=.*" -march=${level})
    set_target_properties(${target}_${level} PROPERTIES COMPILE_OPTIONS "${options}")
    get_target_property(libraries ${target} LINK_LIBRARIES)
    target_link_libraries(${target}_${level} PRIVATE ${target} $<$<BOOL:${libraries}>:${libraries}>)
    set_property(GLOBAL APPEND PROPERTY METAHILL_COMPILED_FOR_${level} ${target}_${level})
  endforeach()
endfunction()

# Links the copies, once every module is known. The modules that were compiled once come last, because the linker
# keeps the first copy of an inline function.
function(metahill_link_levels)
  get_property(once GLOBAL PROPERTY METAHILL_COMPILED_ONCE)
  target_link_libraries(metahill PRIVATE ${once})
  foreach(level IN LISTS METAHILL_HIGHER_LEVELS)
    get_property(own GLOBAL PROPERTY METAHILL_COMPILED_FOR_${level})
    add_library(metahill_${level} SHARED)
    target_link_libraries(metahill_${level} PRIVATE ${own} ${once} ${CMAKE_DL_LIBS})
    target_link_options(metahill_${level} PRIVATE $<TARGET_PROPERTY:metahill,LINK_OPTIONS>)
    set_target_properties(metahill_${level} PROPERTIES
      OUTPUT_NAME metahill LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/glibc-hwcaps/${level}
      INSTALL_RPATH "$ORIGIN/../../metahill" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
    add_dependencies(metahill metahill_${level})
    install(TARGETS metahill_${level} LIBRARY DESTINATION lib/glibc-hwcaps/${level})
  endforeach()
endfunction()
