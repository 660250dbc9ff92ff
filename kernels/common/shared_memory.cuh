// Shared memory, as inline PTX and kernels with more than 48 KB of it need it.
#pragma once

__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// The launch's dynamic shared memory, which must hold a Layout. Swizzled tiles need the alignment.
template <class Layout>
__device__ Layout& dynamic_shared() {
  extern __shared__ __align__(1024) unsigned char dynamic_shared_bytes[];
  return *reinterpret_cast<Layout*>(dynamic_shared_bytes);
}

// Where a 16-bit element lies in rows of 128 bytes, each with its 16-byte chunks permuted so that
// one chunk of eight successive rows covers all banks. TMA calls this the 128-byte swizzle.
__device__ inline unsigned swizzled(unsigned row, unsigned column) {
  return row * 64 + (column ^ row % 8 * 8);
}
