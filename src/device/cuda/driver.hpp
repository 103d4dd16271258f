// The CUDA driver's functions, and its results as errors.
#pragma once

#include <string_view>

#include "device/cuda/api/driver.hpp"
#include "device/shared_library.hpp"

// As GPULAB_IMPORT, for a function of api/. A second argument is the version in its exported name.
#define GPULAB_CUDA_IMPORT(name, ...) \
  decltype(&api::name##__VA_ARGS__) name = library.find<decltype(name)>(#name #__VA_ARGS__)

namespace gpulab::cuda {

struct Driver {
  SharedLibrary library{"libcuda.so.1", "the GPU"};
  GPULAB_CUDA_IMPORT(cuCtxGetId);
  GPULAB_CUDA_IMPORT(cuCtxSetCurrent);
  GPULAB_CUDA_IMPORT(cuDeviceGet);
  GPULAB_CUDA_IMPORT(cuDeviceGetAttribute);
  GPULAB_CUDA_IMPORT(cuDeviceGetCount);
  GPULAB_CUDA_IMPORT(cuDeviceGetDefaultMemPool);
  GPULAB_CUDA_IMPORT(cuDeviceGetName);
  GPULAB_CUDA_IMPORT(cuDeviceGetUuid, _v2);
  GPULAB_CUDA_IMPORT(cuDevicePrimaryCtxRelease, _v2);
  GPULAB_CUDA_IMPORT(cuDevicePrimaryCtxRetain);
  GPULAB_CUDA_IMPORT(cuDeviceTotalMem, _v2);
  GPULAB_CUDA_IMPORT(cuDriverGetVersion);
  GPULAB_CUDA_IMPORT(cuEventCreate);
  GPULAB_CUDA_IMPORT(cuEventDestroy, _v2);
  GPULAB_CUDA_IMPORT(cuEventRecord);
  GPULAB_CUDA_IMPORT(cuEventSynchronize);
  GPULAB_CUDA_IMPORT(cuFuncGetAttribute);
  GPULAB_CUDA_IMPORT(cuFuncSetAttribute);
  GPULAB_CUDA_IMPORT(cuGetErrorName);
  GPULAB_CUDA_IMPORT(cuGetErrorString);
  GPULAB_CUDA_IMPORT(cuGraphAddChildGraphNode);
  GPULAB_CUDA_IMPORT(cuGraphAddKernelNode, _v2);
  GPULAB_CUDA_IMPORT(cuGraphCreate);
  GPULAB_CUDA_IMPORT(cuGraphDestroy);
  GPULAB_CUDA_IMPORT(cuGraphExecChildGraphNodeSetParams);
  GPULAB_CUDA_IMPORT(cuGraphExecDestroy);
  GPULAB_CUDA_IMPORT(cuGraphExecKernelNodeSetParams, _v2);
  GPULAB_CUDA_IMPORT(cuGraphInstantiateWithFlags);
  GPULAB_CUDA_IMPORT(cuGraphLaunch);
  GPULAB_CUDA_IMPORT(cuInit);
  GPULAB_CUDA_IMPORT(cuLaunchKernel);
  GPULAB_CUDA_IMPORT(cuMemAlloc, _v2);
  GPULAB_CUDA_IMPORT(cuMemAllocFromPoolAsync);
  GPULAB_CUDA_IMPORT(cuMemFree, _v2);
  GPULAB_CUDA_IMPORT(cuMemFreeAsync);
  GPULAB_CUDA_IMPORT(cuMemFreeHost);
  GPULAB_CUDA_IMPORT(cuMemGetInfo, _v2);
  GPULAB_CUDA_IMPORT(cuMemHostAlloc);
  GPULAB_CUDA_IMPORT(cuMemHostGetDevicePointer, _v2);
  GPULAB_CUDA_IMPORT(cuMemHostRegister, _v2);
  GPULAB_CUDA_IMPORT(cuMemHostUnregister);
  GPULAB_CUDA_IMPORT(cuMemPoolGetAttribute);
  GPULAB_CUDA_IMPORT(cuMemPoolSetAttribute);
  GPULAB_CUDA_IMPORT(cuMemPoolTrimTo);
  GPULAB_CUDA_IMPORT(cuMemcpyDtoDAsync, _v2);
  GPULAB_CUDA_IMPORT(cuMemcpyDtoH, _v2);
  GPULAB_CUDA_IMPORT(cuMemcpyDtoHAsync, _v2);
  GPULAB_CUDA_IMPORT(cuMemcpyHtoD, _v2);
  GPULAB_CUDA_IMPORT(cuMemcpyHtoDAsync, _v2);
  GPULAB_CUDA_IMPORT(cuMemsetD8Async);
  GPULAB_CUDA_IMPORT(cuModuleGetFunction);
  GPULAB_CUDA_IMPORT(cuModuleGetGlobal, _v2);
  GPULAB_CUDA_IMPORT(cuModuleLoadData);
  GPULAB_CUDA_IMPORT(cuModuleLoadDataEx);
  GPULAB_CUDA_IMPORT(cuModuleUnload);
  GPULAB_CUDA_IMPORT(cuStreamBeginCapture, _v2);
  GPULAB_CUDA_IMPORT(cuStreamCreate);
  GPULAB_CUDA_IMPORT(cuStreamDestroy, _v2);
  GPULAB_CUDA_IMPORT(cuStreamEndCapture);
  GPULAB_CUDA_IMPORT(cuStreamQuery);
  GPULAB_CUDA_IMPORT(cuStreamSynchronize);
};

const Driver& driver();

// The legacy default stream, which orders gpulab's work with that of other code in the process.
constexpr CUstream_st* main_stream = nullptr;

// Where replayable work goes: the main stream, or another while this thread captures that work for a graph.
inline thread_local CUstream work_stream = main_stream;

// `action` completes "while ...". After a fault that CUDA cannot recover from, every error says so.
[[noreturn]] void raise(CUresult result, std::string_view action);

// From now on every error says that the GPU is lost, because of `cause`.
void declare_lost(CUresult cause);

// Fails in a fork of the process that started the driver. So do the driver's own calls, but its pinned
// memory must not even be touched there.
void refuse_after_fork();

// `index` counts the visible cards from 0.
CUdevice card_at(int index);

inline void check(CUresult result, std::string_view action) {
  if (result != CUDA_SUCCESS) [[unlikely]]
    raise(result, action);
}

// Waits for the main stream; Ctrl-C ends the wait, but not the work.
void wait_for_main_stream();

inline CUdeviceptr address(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

inline void* pointer(CUdeviceptr address) { return reinterpret_cast<void*>(address); }

}  // namespace gpulab::cuda
