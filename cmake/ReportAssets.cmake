# Gathers the page's own files and the locked Vega libraries in share/metahill/report.
find_program(NPM npm REQUIRED)
set(web ${PROJECT_SOURCE_DIR}/core/metahill/report/web)
set(packages ${PROJECT_BINARY_DIR}/npm)
set(assets ${PROJECT_BINARY_DIR}/share/metahill/report)
file(MAKE_DIRECTORY ${packages})
foreach(name charts.js page.js page.css figure.cjs)
  configure_file(${web}/${name} ${assets}/${name} COPYONLY)
endforeach()

set(vega ${packages}/node_modules/vega)
add_custom_command(
  OUTPUT ${assets}/vega.min.js ${assets}/vega-lite.min.js ${assets}/licences.txt
  COMMAND ${CMAKE_COMMAND} -E copy ${web}/package.json ${web}/package-lock.json .
  COMMAND ${NPM} ci --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E copy ${vega}/build/vega.min.js ${vega}-lite/build/vega-lite.min.js ${assets}
  COMMAND ${CMAKE_COMMAND} -E cat ${vega}/LICENSE ${vega}-lite/LICENSE > ${assets}/licences.txt
  DEPENDS ${web}/package-lock.json
  WORKING_DIRECTORY ${packages}
  COMMENT "Installing Vega" VERBATIM)
add_custom_target(metahill_report_assets DEPENDS ${assets}/vega.min.js)
add_dependencies(metahill metahill_report_assets)
