# Each folder of src/ is an object library, since built-in variants register themselves and nothing
# refers to them. `engine` lists all but the command's.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # a layer needs only the others' headers, and need not wait

# Gives a target a folder in which only its own headers are found, as "FOLDER/NAME.hpp".
function(show_headers target folder)
  set(view ${PROJECT_BINARY_DIR}/headers/${target}/src)
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${folder} ${view}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${view})
endfunction()

# add_layer(TARGET [FOLDER under src/] [SOURCES in that folder] USES TARGET...)
macro(add_layer target)
  cmake_parse_arguments(layer "" FOLDER "SOURCES;USES" ${ARGN})
  if(NOT layer_FOLDER)
    set(layer_FOLDER ${target})
  endif()
  if(NOT layer_SOURCES)
    set(layer_SOURCES *.cpp)
  endif()
  list(TRANSFORM layer_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/src/${layer_FOLDER}/)
  file(GLOB_RECURSE layer_files CONFIGURE_DEPENDS ${layer_SOURCES})
  add_library(${target} OBJECT ${layer_files})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GPUBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  show_headers(${target} ${layer_FOLDER})
  target_link_libraries(${target} PUBLIC ${layer_USES})
  if(NOT ${target} STREQUAL cli)
    list(APPEND engine ${target})
  endif()
endmacro()

# Each is a folder of src/backends/, with a backend.cmake that adds its layer, and a function
# NAME::backend().
macro(add_backends)
  foreach(name ${ARGV})
    include(${PROJECT_SOURCE_DIR}/src/backends/${name}/backend.cmake)
    string(APPEND declarations "namespace ${name} { Backend backend(); }\n")
    string(APPEND calls "${name}::backend(), ")
  endforeach()
  configure_file(src/backends/list.cpp.in backend_list.cpp @ONLY)
  target_sources(backend PRIVATE ${PROJECT_BINARY_DIR}/backend_list.cpp)
  target_include_directories(backend PUBLIC include)
endmacro()
