# Suites, kernels, the public headers and the report's page travel inside the executable.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     configs/*.json kernels/*.cu kernels/*.cuh kernels/*.cl include/*.hpp src/model/element.hpp
     src/backend/harness/* src/backends/*.cu src/backends/*.cuh src/backends/*.cl src/render/report/page/*)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}" -DOUTPUT=embedded_files.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} cmake/embed.cmake
  VERBATIM)
add_library(embedded OBJECT embedded_files.cpp)
list(APPEND engine embedded)
target_link_libraries(embedded PRIVATE support)
