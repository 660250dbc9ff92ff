add_executable(gpubench_fuzzer fuzzer.cpp)
target_link_libraries(gpubench_fuzzer PRIVATE ${engine})
target_link_options(gpubench_fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
