# The commands are built once, for the executable and for the Python package.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(metahill_commands OBJECT ${sources})
target_compile_options(metahill_commands PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(metahill_commands PUBLIC metahill PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)

add_executable(metahill_cli executable/main.cpp)
add_executable(metahill::cli ALIAS metahill_cli)
set_target_properties(metahill_cli PROPERTIES OUTPUT_NAME metahill)
target_link_libraries(metahill_cli PRIVATE metahill_commands)
