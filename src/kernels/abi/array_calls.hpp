// The ABI's calls on arrays and memory, as functions that throw. gpulab/abi.h says what each does.
#pragma once

#include <gpulab/abi.h>
#include <cstdint>

namespace gpulab {

void create_array(std::int32_t type, std::uint64_t rank, const std::uint64_t* extents, std::int32_t zeroed,
                  gpulab_handle* handle);
void copy_array(gpulab_handle source, gpulab_handle* handle);
void describe_array(gpulab_handle handle, gpulab_description* description);
void expose_elements(gpulab_handle handle, std::int32_t wanted, void** elements);
void resize_array(gpulab_handle handle, std::uint64_t rank, const std::uint64_t* extents);
void require_type(gpulab_handle handle, std::int32_t type);
void read_elements(gpulab_handle handle, std::int32_t wanted, const void** elements);
void write_elements(gpulab_handle handle, std::int32_t wanted, void** elements);
void upload_elements(gpulab_handle handle, const void* elements);
void download_elements(gpulab_handle handle, void* elements);
void allocate_workspace(std::uint64_t bytes, void** memory);
void free_workspace(void* memory);

}  // namespace gpulab
