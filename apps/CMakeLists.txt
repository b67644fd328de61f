# The commands are built once, for the executable and for the Python package.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(metahill_commands OBJECT ${sources})
metahill_compile_as(metahill_commands cold)
target_link_libraries(metahill_commands PUBLIC metahill PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)

add_executable(metahill_cli executable/main.cpp)
add_executable(metahill::cli ALIAS metahill_cli)
set_target_properties(metahill_cli PROPERTIES OUTPUT_NAME metahill)
target_link_libraries(metahill_cli PRIVATE metahill_commands)
