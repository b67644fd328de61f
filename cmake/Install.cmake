# The build tree and an installation have one layout: bin/, include/, lib/ and share/metahill/.
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/metahillPlugin.cmake)

foreach(folder studies examples)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/metahill/${folder} SYMBOLIC)
endforeach()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/core/metahill ${PROJECT_BINARY_DIR}/include/metahill SYMBOLIC)
set(package ${PROJECT_BINARY_DIR}/lib/cmake/metahill)
configure_file(${CMAKE_CURRENT_LIST_DIR}/metahillConfig.cmake.in ${package}/metahillConfig.cmake @ONLY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/metahillPlugin.cmake ${package} COPYONLY)
write_basic_package_version_file(${package}/metahillConfigVersion.cmake COMPATIBILITY SameMinorVersion)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/metahillConfig.cmake CONTENT "include([[${package}/metahillConfig.cmake]])\n")

# An old-style RPATH also serves the libraries' own needs, which the tarball relies on.
set_target_properties(metahill metahill_cli PROPERTIES INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/../lib/metahill"
                                                       INSTALL_RPATH_USE_LINK_PATH ON)
# Otherwise the built files' RPATH is padded with empty entries, which load libraries from the current folder.
set_target_properties(metahill metahill_cli PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
target_link_options(metahill PRIVATE LINKER:--disable-new-dtags)
target_link_options(metahill_cli PRIVATE LINKER:--disable-new-dtags)

install(TARGETS metahill metahill_cli RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY ${package} DESTINATION lib/cmake)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/metahill DESTINATION include FILES_MATCHING PATTERN *.hpp PATTERN web EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/metahill/report studies examples DESTINATION share/metahill
        PATTERN build EXCLUDE PATTERN results EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/metahill)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/metahill)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The metahill maintainers")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Plug-ins need a compiler and three header libraries; `metahill figure` needs the last two.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, make, g++, libeigen3-dev, libfmt-dev, libxsimd-dev, nodejs, librsvg2-bin")
  include(CPack)
endif()
