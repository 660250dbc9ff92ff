# `cmake --install`, and `cpack` for a .deb and a tarball. The tree works wherever it is put.
include(CMakePackageConfigHelpers)

# Their names differ between distributions, so these libraries travel beside the executable.
install(TARGETS gpubench RUNTIME_DEPENDENCY_SET bundled RUNTIME DESTINATION bin)
install(RUNTIME_DEPENDENCY_SET bundled PRE_INCLUDE_REGEXES "^lib(benchmark|fmt|hwy)\\."
        PRE_EXCLUDE_REGEXES "." LIBRARY DESTINATION lib/gpubench)
set_target_properties(gpubench PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/gpubench")
file(GLOB bundled_notices /usr/share/doc/libbenchmark-dev/copyright /usr/share/doc/libfmt-dev/copyright
     /usr/share/doc/libhwy-dev/copyright)
foreach(notice IN LISTS bundled_notices)
  string(REGEX REPLACE ".*/(.*)-dev/copyright" "\\1.copyright" name ${notice})
  file(REAL_PATH ${notice} notice)
  install(FILES ${notice} DESTINATION share/doc/gpubench RENAME ${name})
endforeach()

add_library(variant INTERFACE)
target_include_directories(variant INTERFACE $<INSTALL_INTERFACE:include>)
target_compile_features(variant INTERFACE cxx_std_17)
install(TARGETS variant EXPORT gpubench)
install(EXPORT gpubench NAMESPACE gpubench:: FILE gpubench-config.cmake DESTINATION share/cmake/gpubench)
write_basic_package_version_file(gpubench-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/gpubench-config-version.cmake DESTINATION share/cmake/gpubench)

install(DIRECTORY include/ DESTINATION include)
install(DIRECTORY docs examples DESTINATION share/doc/gpubench)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/doc/gpubench)
install(FILES scripts/completion.bash DESTINATION share/bash-completion/completions RENAME gpubench)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gpubench maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Verifies and times GPU kernels, and places them on the roofline")
set(CPACK_PACKAGE_FILE_NAME gpubench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36), libgomp1, libstdc++6 (>= 12)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, libopenblas0")
include(CPack)
