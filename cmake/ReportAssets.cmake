# Bundles core/metahill/report/web with the locked libraries, into share/metahill/report.
set(web ${PROJECT_SOURCE_DIR}/core/metahill/report/web)
set(packages ${PROJECT_BINARY_DIR}/npm)
set(assets ${PROJECT_BINARY_DIR}/share/metahill/report)
file(MAKE_DIRECTORY ${packages} ${assets})

add_custom_command(
  OUTPUT ${packages}/node_modules/.package-lock.json
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/package.json ${PROJECT_SOURCE_DIR}/package-lock.json .
  COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error
  DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json
  WORKING_DIRECTORY ${packages}
  COMMENT "Installing the report's libraries" VERBATIM)

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/*)
add_custom_command(
  OUTPUT ${assets}/page.js ${assets}/page.css ${assets}/figure.cjs ${assets}/licences.txt
  COMMAND ${NODE} ${web}/bundle.mjs ${assets}
  DEPENDS ${web_sources} ${packages}/node_modules/.package-lock.json
  WORKING_DIRECTORY ${packages}
  COMMENT "Bundling the report's scripts" VERBATIM)
add_custom_target(metahill_report_assets DEPENDS ${assets}/page.js)
add_dependencies(metahill metahill_report_assets)
