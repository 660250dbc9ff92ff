add_layer(cpu FOLDER backends/cpu USES backend benchmark::benchmark hwy::hwy OpenMP::OpenMP_CXX)
target_compile_options(cpu PRIVATE -O3)
