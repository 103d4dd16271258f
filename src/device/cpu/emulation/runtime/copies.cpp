// The CUDA runtime's copies and fills.
#include <cstring>

#include "device/cpu/emulation/runtime/arrays.hpp"
#include "device/cpu/emulation/runtime/state.hpp"

using namespace gpulab::emulation;

namespace {

// The rows of a box in pitched memory; a plain range is a box of one row.
struct Rows {
  Rows(const void* data, size_t row_bytes, size_t height, cudaPos corner = {})
      : pitch(row_bytes), slice(row_bytes * height), start(static_cast<char*>(const_cast<void*>(data))) {
    if (start != nullptr) start = row(corner.y, corner.z) + corner.x;
  }

  char* row(size_t y, size_t z) const { return start + z * slice + y * pitch; }

  bool holds(const cudaExtent& box) const {
    return is_valid_range(start, (box.depth - 1) * slice + (box.height - 1) * pitch + box.width);
  }

  size_t pitch;
  size_t slice;
  char* start;
};

template <class Action>
cudaError_t for_each_row(const Rows& to, const Rows& from, const cudaExtent& box, cudaStream_t stream,
                         Action action) {
  if (const cudaError_t error = cudaStreamSynchronize(stream); error != cudaSuccess) return error;
  if (box.width == 0 || box.height == 0 || box.depth == 0) return cudaSuccess;
  if (box.width > to.pitch || box.width > from.pitch) return report(cudaErrorInvalidPitchValue);
  if (!to.holds(box) || !from.holds(box)) return report(cudaErrorInvalidValue);
  for (size_t z = 0; z < box.depth; ++z) {
    for (size_t y = 0; y < box.height; ++y) action(to.row(y, z), from.row(y, z));
  }
  return cudaSuccess;
}

cudaError_t copy_box(const Rows& to, const Rows& from, const cudaExtent& box, cudaMemcpyKind kind,
                     cudaStream_t stream) {
  if (kind > cudaMemcpyDefault) return report(cudaErrorInvalidMemcpyDirection);
  return for_each_row(to, from, box, stream,
                      [&](char* row, const char* source) { std::memmove(row, source, box.width); });
}

cudaError_t fill_box(const Rows& to, int value, const cudaExtent& box, cudaStream_t stream) {
  return for_each_row(to, to, box, stream,
                      [&](char* row, const char*) { std::memset(row, value, box.width); });
}

}  // namespace

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  if (copy == nullptr) return report(cudaErrorInvalidValue);
  cudaMemcpy3DParms plain = *copy;
  if (!replace_arrays(plain)) return report(cudaErrorInvalidValue);
  return copy_box({plain.dstPtr.ptr, plain.dstPtr.pitch, plain.dstPtr.ysize, plain.dstPos},
                  {plain.srcPtr.ptr, plain.srcPtr.pitch, plain.srcPtr.ysize, plain.srcPos}, plain.extent,
                  plain.kind, stream);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_box({to, to_pitch, height}, {from, from_pitch, height}, {width, height, 1}, kind, stream);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return cudaMemcpy3DAsync(copy); }

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return cudaMemcpyAsync(to, from, bytes, kind);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return fill_box({to.ptr, to.pitch, to.ysize}, value, extent, nullptr);
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return fill_box({to, pitch, height}, value, {width, height, 1}, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return cudaMemset2DAsync(to, pitch, value, width, height);
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return cudaMemset2DAsync(to, bytes, value, bytes, 1, stream);
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) { return cudaMemsetAsync(to, value, bytes); }
