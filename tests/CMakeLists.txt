find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(gpubench_tests ${test_sources})
target_link_libraries(gpubench_tests PRIVATE ${engine} GTest::gmock GTest::gtest_main rapidcheck)
target_compile_options(gpubench_tests PRIVATE -O0)
target_compile_definitions(gpubench_tests PRIVATE GPUBENCH_EXECUTABLE="$<TARGET_FILE:gpubench>"
                                                  GPUBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(gpubench_tests gpubench)
gtest_discover_tests(gpubench_tests PROPERTIES TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1")
