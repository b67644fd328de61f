find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
if(sources)
  add_executable(metahill_bench ${sources})
  set_target_properties(metahill_bench PROPERTIES OUTPUT_NAME metahill-bench)
  target_link_libraries(metahill_bench PRIVATE metahill benchmark::benchmark_main)
endif()
