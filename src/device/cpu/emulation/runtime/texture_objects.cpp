// The CUDA runtime's texture objects.
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "device/cpu/emulation/runtime/arrays.hpp"
#include "device/cpu/emulation/runtime/state.hpp"
#include "device/cpu/emulation/runtime/texture.hpp"

using namespace gpulab::emulation;

namespace {

struct TextureObjects {
  std::mutex mutex;
  std::map<cudaTextureObject_t, std::unique_ptr<TextureObject>> by_handle;
};

// They outlive a reset, which here does not clear the variables that hold their handles.
TextureObjects& texture_objects() {
  static auto* const all = new TextureObjects;
  return *all;
}

void lay_out(TextureObject& texture, const void* data, const cudaChannelFormatDesc& format, cudaExtent sides,
             std::size_t pitch) {
  const auto number = [](std::size_t value) { return static_cast<long>(value); };
  texture.format = format;
  texture.data = static_cast<const char*>(data);
  texture.sides = {number(sides.width), number(sides.height), number(sides.depth)};
  texture.strides = {number(texel_bytes(format)), number(pitch), number(pitch * sides.height)};
}

// The address is not held to a GPU's alignment, which gpuArrays have there and lack here.
cudaError_t attach_resource(TextureObject& texture) {
  const auto& given = texture.resource.res;
  if (texture.resource.resType == cudaResourceTypeArray) {
    const cudaArray* const array = given.array.array;
    if (!is_array(array)) return cudaErrorInvalidResourceHandle;
    lay_out(texture, array->data(), array->format, {array->extent.width, array->rows(), array->slices()},
            array->pitch());
    return cudaSuccess;
  }
  const std::size_t bytes = texel_bytes(given.linear.desc);
  if (bytes == 0) return cudaErrorInvalidChannelDescriptor;
  if (texture.resource.resType == cudaResourceTypeLinear) {
    lay_out(texture, given.linear.devPtr, given.linear.desc, {given.linear.sizeInBytes / bytes, 1, 1}, 0);
  } else {
    const auto [data, format, width, height, pitch] = given.pitch2D;
    if (height == 0 || pitch % 32 != 0 || pitch / bytes < width) return cudaErrorInvalidValue;
    lay_out(texture, data, format, {width, height, 1}, pitch);
  }
  return texture.data == nullptr || texture.sides[0] == 0 ? cudaErrorInvalidValue : cudaSuccess;
}

cudaError_t check_settings(const TextureObject& texture) {
  const cudaTextureDesc& settings = texture.settings;
  if (settings.readMode == cudaReadModeNormalizedFloat &&
      (texture.format.x == 32 || texture.format.f == cudaChannelFormatKindFloat))
    return cudaErrorInvalidNormSetting;
  if (settings.filterMode == cudaFilterModeLinear && !texture.gives_floats() &&
      texture.resource.resType != cudaResourceTypeLinear)
    return cudaErrorInvalidFilterSetting;
  return settings.sRGB != 0 ? cudaErrorNotSupported : cudaSuccess;
}

template <class Part>
cudaError_t read_part(Part* to, Part TextureObject::*part, cudaTextureObject_t object) {
  const std::scoped_lock lock(texture_objects().mutex);
  if (to == nullptr || !texture_objects().by_handle.contains(object)) return report(cudaErrorInvalidValue);
  *to = texture_behind(object).*part;
  return cudaSuccess;
}

}  // namespace

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* settings, const cudaResourceViewDesc* /*view*/) {
  if (object == nullptr || resource == nullptr || settings == nullptr) return report(cudaErrorInvalidValue);
  auto texture = std::make_unique<TextureObject>(TextureObject{*resource, *settings});
  cudaError_t error = attach_resource(*texture);
  if (error == cudaSuccess) error = check_settings(*texture);
  if (error != cudaSuccess) return report(error);
  *object = reinterpret_cast<std::uintptr_t>(texture.get());
  const std::scoped_lock lock(texture_objects().mutex);
  texture_objects().by_handle[*object] = std::move(texture);
  return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  const std::scoped_lock lock(texture_objects().mutex);
  return report(object == 0 || texture_objects().by_handle.erase(object) > 0 ? cudaSuccess
                                                                             : cudaErrorInvalidValue);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t object) {
  return read_part(resource, &TextureObject::resource, object);
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* settings, cudaTextureObject_t object) {
  return read_part(settings, &TextureObject::settings, object);
}
