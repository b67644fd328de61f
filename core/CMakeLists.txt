# Data flows one way, and so do the includes: each module uses only those above it.
metahill_module(core/api)
include(${PROJECT_SOURCE_DIR}/cmake/Version.cmake)
target_link_libraries(metahill_api PUBLIC Eigen3::Eigen fmt::fmt xsimd)
target_include_directories(metahill_api SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(metahill PUBLIC Eigen3::Eigen fmt::fmt xsimd PRIVATE ${CMAKE_DL_LIBS})

metahill_module(core/study COLD USES api LIBRARIES Boost::headers yaml-cpp nlohmann_json::nlohmann_json)
metahill_module(core/results USES study LIBRARIES SQLiteCpp nlohmann_json::nlohmann_json)
metahill_module(core/runner USES results LIBRARIES spdlog::spdlog Threads::Threads)
