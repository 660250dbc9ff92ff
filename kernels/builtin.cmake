# The built-in host variants. Kernels are compiled when they run, so nothing here needs nvcc.
file(GLOB_RECURSE builtin_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
if(NOT CUDAToolkit_FOUND)
  list(FILTER builtin_sources EXCLUDE REGEX "/cuda/[^/]+$")
endif()
add_library(builtin OBJECT ${builtin_sources})
list(APPEND engine builtin)
target_include_directories(builtin PRIVATE ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(builtin PUBLIC cuda)

list(FILTER builtin_sources INCLUDE REGEX "/cpu/[^/]+$")
set_source_files_properties(${builtin_sources} PROPERTIES COMPILE_OPTIONS -O3)
# Kernels keep SIMD vectors in arrays, which vectors of unknown size do not allow.
target_compile_definitions(cpu PUBLIC "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
