// A host variant of many small launches, queued one by one or replayed as a CUDA graph.
#include <gpubench/variant.hpp>
#include <memory>

__global__ void decay(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 0.99F;
}

gpubench::Work prepare(const gpubench::Case& c) {
  const auto queue_steps = [x = c.buffer<float>("x"), n = static_cast<int>(c.integer("n")),
                            steps = c.integer("steps")](cudaStream_t stream) {
    for (int step = 0; step < steps; ++step) decay<<<(n + 255) / 256, 256, 0, stream>>>(x, n);
  };
  if (c.text("queue") == "launches") return queue_steps;

  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeThreadLocal);
  queue_steps(cudaStreamPerThread);
  cudaStreamEndCapture(cudaStreamPerThread, &graph);
  cudaGraphExec_t instance = nullptr;
  cudaGraphInstantiate(&instance, graph);
  cudaGraphDestroy(graph);
  return [owned = std::shared_ptr<CUgraphExec_st>(instance, cudaGraphExecDestroy)](
             cudaStream_t stream) { cudaGraphLaunch(owned.get(), stream); };
}
GPUBENCH_CUDA_VARIANT(prepare)
