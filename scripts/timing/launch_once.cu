// The least that ncu can wrap: launch_once CUBIN N KERNEL BLOCKS [KERNEL BLOCKS]...
#include <span>
#include <string>

int main(int count, char** words) {
  const std::span<char*> arguments(words, count);
  int n = std::stoi(arguments[2]);
  float* in = nullptr;
  float* out = nullptr;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemset(in, 0x3c, n * sizeof(float));
  cudaLibrary_t library = nullptr;
  cudaLibraryLoadFromFile(&library, arguments[1], nullptr, nullptr, 0, nullptr, nullptr, 0);
  for (std::size_t i = 3; i + 1 < arguments.size(); i += 2) {
    cudaKernel_t kernel = nullptr;
    cudaLibraryGetKernel(&kernel, library, arguments[i]);
    void* values[] = {static_cast<void*>(&in), static_cast<void*>(&out), &n};
    cudaLaunchKernel(static_cast<const void*>(kernel), std::stoi(arguments[i + 1]), 256, values, 0,
                     nullptr);
  }
  return cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess ? 0 : 1;
}
