find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 3 CONFIG REQUIRED)

# The extension links to the library by name, so the loader picks the copy for this CPU.
file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(metahill_python NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(nanobind-static PRIVATE -w)
target_compile_options(metahill_python PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(metahill_python PRIVATE metahill_commands)
target_link_options(metahill_python PRIVATE LINKER:--disable-new-dtags)
set_target_properties(metahill_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/_metahill
  INSTALL_RPATH "$ORIGIN/lib" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

if(SKBUILD)
  install(TARGETS metahill_python LIBRARY DESTINATION .)
  if(METAHILL_TARBALL)  # scripts/package has gathered the headers that plug-ins need, and the licences
    install(DIRECTORY ${METAHILL_TARBALL}/include/bundled DESTINATION include)
    install(DIRECTORY ${METAHILL_TARBALL}/share/doc/metahill/licences DESTINATION share/doc/metahill)
  endif()
else()
  # With this folder of the build tree on PYTHONPATH, edits to the Python sources need no build.
  file(GLOB launcher CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} _metahill/*.py)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/_metahill)
  foreach(path metahill ${launcher})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${path} ${CMAKE_CURRENT_BINARY_DIR}/${path} SYMBOLIC)
  endforeach()
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/lib ${CMAKE_CURRENT_BINARY_DIR}/_metahill/lib SYMBOLIC)
endif()

if(METAHILL_TESTS)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python PROPERTIES
    ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};METAHILL=$<TARGET_FILE:metahill_cli>")
endif()
