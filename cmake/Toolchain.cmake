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
if(METAHILL_ALL_LEVELS AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(METAHILL_CPU x86-64-v2)
  set(METAHILL_HIGHER_LEVELS x86-64-v3 x86-64-v4)
  set(METAHILL_ANY_LEVEL METAHILL_ANY_LEVEL)  # defined for code that runs beside whichever level is loaded
elseif(METAHILL_ALL_LEVELS)
  set(METAHILL_CPU armv8-a)
endif()

# Everything that includes the api is built with these. The CPU level fixes the lane width. Contraction is off
# because it lets a compiler, or an unrelated edit, change a result's last bit. On Arm, char is otherwise unsigned.
set(METAHILL_ABI_FLAGS -march=${METAHILL_CPU} -ffp-contract=off -fno-math-errno -fsigned-char)

add_compile_options(${METAHILL_ABI_FLAGS} -fno-semantic-interposition -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
                    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${METAHILL_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 raises these inside its own AVX-512 and string headers.
  add_compile_options(-Wno-uninitialized -Wno-maybe-uninitialized -Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference)  # it takes any look-up by a temporary name for one
endif()
if(METAHILL_SANITIZE)
  add_compile_options(-fsanitize=${METAHILL_SANITIZE} -fno-sanitize-recover=all -g1 -DMETAHILL_SANITIZED)
  add_link_options(-fsanitize=${METAHILL_SANITIZE})
endif()
