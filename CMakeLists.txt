cmake_minimum_required(VERSION 3.22)
project(gpubench VERSION 0.2.0 LANGUAGES CXX)

option(GPUBENCH_CUDA "Build the CUDA back end if a toolkit is found" ON)
option(GPUBENCH_TESTS "Build the tests, and treat warnings as errors" OFF)
option(GPUBENCH_UNITY "Compile each layer as one unit, which takes a quarter of the time" ON)
option(GPUBENCH_FUZZ "Build the fuzzer; needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  # Only the CPU's kernels and checks gain from more, and they ask for it below.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG" CACHE STRING "" FORCE)
endif()
# GCC warns wrongly of std::optional being uninitialised; clang-tidy checks that instead.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-maybe-uninitialized $<$<BOOL:${GPUBENCH_TESTS}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference) # wrongly, of any lookup by a temporary key
endif()

include(cmake/dependencies.cmake)

if(GPUBENCH_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -gline-tables-only
                      -w -D_GLIBCXX_ASSERTIONS)
endif()
add_compile_definitions(GPUBENCH_VERSION="${PROJECT_VERSION}")
include(cmake/layers.cmake)

# A layer sees the headers of those that it uses, and no others.
add_layer(support USES Boost::headers fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
add_layer(model USES support)
add_layer(results USES model)
add_layer(render USES results)
add_layer(suite USES results)
add_layer(backend USES suite)
add_backends(cuda opencl cpu) # in order of preference; the host is last
add_layer(measure USES backend OpenMP::OpenMP_CXX)
add_layer(tune USES measure)
add_layer(run USES tune)
add_layer(cli USES render run CLI11::CLI11)

include(kernels/builtin.cmake)
include(cmake/embedded.cmake)

add_executable(gpubench)
target_link_libraries(gpubench PRIVATE cli ${engine})

include(cmake/packaging.cmake)

if(GPUBENCH_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(GPUBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
