# The build tree and an installation have one layout: bin/, lib/ and share/metahill/.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/metahill)
foreach(folder studies examples)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/metahill/${folder} SYMBOLIC)
endforeach()
