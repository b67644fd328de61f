if(NOT CMAKE_BUILD_TYPE)
  if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  else()
    add_compile_options(-O3 -DNDEBUG)  # unoptimised lanes are a hundred times slower
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_UNITY_BUILD ${METAHILL_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

set(METAHILL_CPU native CACHE STRING "Instruction level: native, x86-64-v2, x86-64-v3, x86-64-v4, armv8-a, ...")

# Everything that includes the api is built with these. The CPU level fixes the lane width and Eigen's
# alignment. Contraction is off because it lets an unrelated edit change a result's last bit.
set(METAHILL_ABI_FLAGS -march=${METAHILL_CPU} -ffp-contract=off -fno-math-errno)

add_compile_options(${METAHILL_ABI_FLAGS} -fno-semantic-interposition -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
                    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${METAHILL_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 raises these inside its own AVX-512 and string headers.
  add_compile_options(-Wno-uninitialized -Wno-maybe-uninitialized -Wno-restrict)
endif()
if(METAHILL_SANITIZE)
  add_compile_options(-fsanitize=${METAHILL_SANITIZE} -fno-sanitize-recover=all -g1 -DMETAHILL_SANITIZED)
  add_link_options(-fsanitize=${METAHILL_SANITIZE})
endif()
