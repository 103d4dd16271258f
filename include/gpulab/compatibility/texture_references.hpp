// Texture references, which CUDA 12 removed, on top of texture objects.
//
// The rewriter turns `texture<...> name` into a Texture in constant memory. Host code then reaches the
// variable's copy on the host, which holds the settings, and device code its copy there, of which only the
// handle is kept current.
//
// A reference may be static or extern, come from a macro or a typedef, or be passed to a function. It is
// bound by cudaBindTexture, cudaBindTexture2D or cudaBindTextureToArray, and unbound by cudaUnbindTexture.
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>
#include <limits.h>
#include <string.h>

#include <type_traits>

#include "channels.hpp"
#include "texture_hooks.h"

#if defined(__CUDACC__) && !defined(GPULAB_CPU_DEVICE)
// Host code is meant to read and write the host's copy.
#pragma nv_diag_suppress 20091, 20092, 20094
#endif

namespace gpulab {
namespace textures {

struct Sampler {
  cudaTextureObject_t handle;
  int first;  // the element at which linear memory starts, past the aligned address of the object
};

struct Binding {
  Sampler sampler;  // first, so that it is at the start of the variable
  cudaResourceDesc resource;
  cudaTextureDesc settings;
  const void* next;  // in the list of the references that were ever bound
  bool is_listed;
};

}  // namespace textures
}  // namespace gpulab

struct textureReference {
  mutable gpulab::textures::Binding gpulab_binding;
  cudaTextureReadMode gpulab_read_mode;
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
};

namespace gpulab {
namespace textures {

template <class T, int count = Channels<T>::count>
using Normalized = typename std::conditional<
    count == 4, float4,
    typename std::conditional<
        count == 2, float2,
        typename std::conditional<std::is_class<T>::value, float1, float>::type>::type>::type;

template <class T, cudaTextureReadMode mode>
using Texel = typename std::conditional<mode == cudaReadModeElementType, T, Normalized<T>>::type;

}  // namespace textures

template <class T, int dimensions = cudaTextureType1D, cudaTextureReadMode mode = cudaReadModeElementType>
struct Texture : textureReference {
  using Channels = textures::Channels<T>;
  __host__ __device__ constexpr Texture()
      : textureReference{
            {},
            mode,
            0,
            cudaFilterModePoint,
            {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
            {Channels::bits, Channels::second, Channels::third, Channels::fourth, Channels::kind},
            0,
            0} {}
};

namespace textures {

// Each MEX file has a list of its own.
__attribute__((visibility("hidden"))) inline const void*& listed() {
  static const void* last = nullptr;
  return last;
}

template <class Action>
static void for_each_bound(Action action) {
  for (const void* next = listed(); next != nullptr;) {
    const textureReference& reference = *static_cast<const textureReference*>(next);
    if (reference.gpulab_binding.sampler.handle != 0) action(reference);
    next = reference.gpulab_binding.next;
  }
}

static inline cudaTextureDesc settings_of(const textureReference& reference, cudaResourceType resource) {
  cudaTextureDesc settings;
  memset(&settings, 0, sizeof settings);
  settings.readMode = reference.gpulab_read_mode;
  if (resource == cudaResourceTypeLinear) return settings;
  memcpy(settings.addressMode, reference.addressMode, sizeof settings.addressMode);
  settings.filterMode = reference.filterMode;
  settings.normalizedCoords = reference.normalized != 0;
  settings.sRGB = reference.sRGB;
  settings.maxAnisotropy = reference.maxAnisotropy;
  return settings;
}

// The device's handle, and not the host's, is the one that a reset has cleared.
static inline cudaError_t read_sampler(const textureReference& reference, Sampler& sampler) {
  return cudaMemcpyFromSymbol(&sampler, static_cast<const void*>(&reference), sizeof sampler);
}

// Running kernels may read the old object, and later ones may be on any stream, so it waits twice.
static inline cudaError_t replace_sampler(const textureReference& reference, Sampler sampler) {
  Sampler old = {};
  cudaError_t error = cudaDeviceSynchronize();
  if (error == cudaSuccess) error = read_sampler(reference, old);
  if (error == cudaSuccess && old.handle != 0) error = cudaDestroyTextureObject(old.handle);
  if (error == cudaSuccess)
    error = cudaMemcpyToSymbol(static_cast<const void*>(&reference), &sampler, sizeof sampler);
  if (error != cudaSuccess) return error;
  reference.gpulab_binding.sampler = sampler;
  return cudaDeviceSynchronize();
}

static inline void apply_settings();
static inline void unbind_array(cudaArray_t array);

static inline cudaError_t bind(const textureReference* reference, cudaResourceDesc resource, int first = 0) {
  if (reference == nullptr) return cudaErrorInvalidTexture;
  Binding& binding = reference->gpulab_binding;
  const cudaTextureDesc settings = settings_of(*reference, resource.resType);
  Sampler sampler = {0, first};
  const cudaError_t error = cudaCreateTextureObject(&sampler.handle, &resource, &settings, nullptr);
  if (error != cudaSuccess) return error;
  binding.resource = resource;
  binding.settings = settings;
  if (!binding.is_listed) binding.next = __atomic_exchange_n(&listed(), reference, __ATOMIC_SEQ_CST);
  binding.is_listed = true;
  gpulab_linked_textures = {apply_settings, unbind_array};
  return replace_sampler(*reference, sampler);
}

static inline cudaResourceDesc resource_of(cudaResourceType type) {
  cudaResourceDesc resource;
  memset(&resource, 0, sizeof resource);
  resource.resType = type;
  return resource;
}

// Programs free memory and leave it bound. The CPU device does not mind, and cannot tell.
static inline bool is_freed(const cudaResourceDesc& resource) {
#ifndef GPULAB_CPU_DEVICE
  cudaPointerAttributes memory;
  if (resource.resType == cudaResourceTypePitch2D &&
      cudaPointerGetAttributes(&memory, resource.res.pitch2D.devPtr) == cudaSuccess)
    return memory.type == cudaMemoryTypeUnregistered;
#endif
  return false;
}

// A setting that changes after the binding takes effect at the next launch.
static inline void apply_settings() {
  for_each_bound([](const textureReference& reference) {
    Binding& binding = reference.gpulab_binding;
    const cudaTextureDesc settings = settings_of(reference, binding.resource.resType);
    if (memcmp(&settings, &binding.settings, sizeof settings) == 0 || is_freed(binding.resource)) return;
    if (read_sampler(reference, binding.sampler) == cudaSuccess && binding.sampler.handle != 0)
      bind(&reference, binding.resource);
  });
}

static inline void unbind_array(cudaArray_t array) {
  for_each_bound([array](const textureReference& reference) {
    const cudaResourceDesc& resource = reference.gpulab_binding.resource;
    if (resource.resType == cudaResourceTypeArray && resource.res.array.array == array)
      replace_sampler(reference, {});
  });
}

}  // namespace textures
}  // namespace gpulab

// Memory at any address can be bound, so the offset that fetches must add is always 0.
static inline cudaError_t cudaBindTexture(size_t* offset, const textureReference* reference,
                                          const void* memory, const cudaChannelFormatDesc* format,
                                          size_t bytes = UINT_MAX) {
  const size_t element = format == nullptr ? 0 : (format->x + format->y + format->z + format->w) / 8;
  if (element == 0) return cudaErrorInvalidChannelDescriptor;
  int device = 0, alignment = 1, most = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&alignment, cudaDevAttrTextureAlignment, device);
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxTexture1DLinearWidth, device);
  const size_t skipped = reinterpret_cast<size_t>(memory) % alignment;
  if (skipped % element != 0) return cudaErrorInvalidValue;
  cudaResourceDesc resource = gpulab::textures::resource_of(cudaResourceTypeLinear);
  resource.res.linear.devPtr = static_cast<char*>(const_cast<void*>(memory)) - skipped;
  resource.res.linear.desc = *format;
  resource.res.linear.sizeInBytes = bytes == UINT_MAX ? most * element : bytes + skipped;
  if (offset != nullptr) *offset = 0;
  return gpulab::textures::bind(reference, resource, static_cast<int>(skipped / element));
}

static inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference* reference,
                                            const void* memory, const cudaChannelFormatDesc* format,
                                            size_t width, size_t height, size_t pitch) {
  if (format == nullptr) return cudaErrorInvalidChannelDescriptor;
  cudaResourceDesc resource = gpulab::textures::resource_of(cudaResourceTypePitch2D);
  resource.res.pitch2D = {const_cast<void*>(memory), *format, width, height, pitch};
  if (offset != nullptr) *offset = 0;
  return gpulab::textures::bind(reference, resource);
}

// An array knows its own format.
static inline cudaError_t cudaBindTextureToArray(const textureReference* reference, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc* /*format*/) {
  cudaResourceDesc resource = gpulab::textures::resource_of(cudaResourceTypeArray);
  resource.res.array.array = const_cast<cudaArray_t>(array);
  return gpulab::textures::bind(reference, resource);
}

static inline cudaError_t cudaUnbindTexture(const textureReference* reference) {
  return reference == nullptr ? cudaErrorInvalidTexture : gpulab::textures::replace_sampler(*reference, {});
}

static inline cudaError_t cudaGetTextureAlignmentOffset(size_t* offset,
                                                        const textureReference* /*reference*/) {
  *offset = 0;
  return cudaSuccess;
}

// As since CUDA 5, the name in quotes is not a symbol: here it does not compile.
static inline cudaError_t cudaGetTextureReference(const textureReference** found,
                                                  const textureReference* symbol) {
  *found = symbol;
  return cudaSuccess;
}

// The forms of C++.
static inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference,
                                          const void* memory, const cudaChannelFormatDesc& format,
                                          size_t bytes = UINT_MAX) {
  return cudaBindTexture(offset, &reference, memory, &format, bytes);
}
static inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference,
                                          const void* memory, size_t bytes = UINT_MAX) {
  return cudaBindTexture(offset, reference, memory, reference.channelDesc, bytes);
}
static inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference,
                                            const void* memory, const cudaChannelFormatDesc& format,
                                            size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, memory, &format, width, height, pitch);
}
static inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference,
                                            const void* memory, size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, reference, memory, reference.channelDesc, width, height, pitch);
}
static inline cudaError_t cudaBindTextureToArray(const textureReference& reference, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc& format = {}) {
  return cudaBindTextureToArray(&reference, array, &format);
}
static inline cudaError_t cudaUnbindTexture(const textureReference& reference) {
  return cudaUnbindTexture(&reference);
}
static inline cudaError_t cudaGetTextureAlignmentOffset(size_t* offset, const textureReference& reference) {
  return cudaGetTextureAlignmentOffset(offset, &reference);
}

#ifdef __CUDACC__
template <class T, int dimensions, cudaTextureReadMode mode>
__device__ gpulab::textures::Texel<T, mode> tex1Dfetch(const gpulab::Texture<T, dimensions, mode>& reference,
                                                       int x) {
  const gpulab::textures::Sampler& sampler = reference.gpulab_binding.sampler;
  return tex1Dfetch<gpulab::textures::Texel<T, mode>>(sampler.handle, x < 0 ? x : x + sampler.first);
}

#define GPULAB_FETCH(name)                                                                                \
  template <class T, int dimensions, cudaTextureReadMode mode, class... Coordinates>                      \
  __device__ gpulab::textures::Texel<T, mode> name(const gpulab::Texture<T, dimensions, mode>& reference, \
                                                   Coordinates... at) {                                   \
    return name<gpulab::textures::Texel<T, mode>>(reference.gpulab_binding.sampler.handle, at...);        \
  }
GPULAB_FETCH(tex1D)
GPULAB_FETCH(tex2D)
GPULAB_FETCH(tex3D)
GPULAB_FETCH(tex1DLayered)
GPULAB_FETCH(tex2DLayered)
#undef GPULAB_FETCH
#endif
