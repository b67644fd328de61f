# Data flows one way, and so do the includes: each module uses only those above it.
metahill_module(core/api)
include(${PROJECT_SOURCE_DIR}/cmake/Version.cmake)
target_link_libraries(metahill_api PUBLIC Eigen3::Eigen fmt::fmt xsimd)
target_include_directories(metahill_api SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
target_link_libraries(metahill PUBLIC Eigen3::Eigen fmt::fmt xsimd PRIVATE ${CMAKE_DL_LIBS})

metahill_module(core/study COLD USES api LIBRARIES Boost::headers yaml-cpp nlohmann_json::nlohmann_json)
target_sources(metahill_study PRIVATE ${METAHILL_HASHES})
set_source_files_properties(${METAHILL_HASHES} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
metahill_module(core/results USES study LIBRARIES SQLiteCpp SQLite::SQLite3 nlohmann_json::nlohmann_json)
metahill_module(core/runner USES results LIBRARIES Threads::Threads)
metahill_module(core/stats USES results LIBRARIES Boost::headers nlohmann_json::nlohmann_json)
