# Without a toolkit, these still tell a user what is missing, and run NVIDIA's programs.
set(cuda_sources absent.cpp backend.cpp installation.cpp nominal.cpp presence.cpp toolkit.cpp tools.cpp)
if(NOT CUDAToolkit_FOUND)
  add_layer(cuda FOLDER backends/cuda SOURCES ${cuda_sources} USES cpu)
  target_compile_definitions(cuda PRIVATE GPUBENCH_CUDA_ROOT="" GPUBENCH_CUDA_MAJOR="")
  return()
endif()

add_layer(cuda FOLDER backends/cuda USES cpu CUDA::cudart_static)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/absent.cpp PROPERTIES HEADER_FILE_ONLY ON)
cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH cuda_root)
target_compile_definitions(cuda PUBLIC GPUBENCH_WITH_CUDA
                           PRIVATE GPUBENCH_CUDA_ROOT="${cuda_root}" GPUBENCH_CUDA_MAJOR="${CUDAToolkit_VERSION_MAJOR}")
