// The CUDA driver's functions, and its results as errors.
#pragma once

#include <cuda.h>

#include <string_view>

#include "device/shared_library.hpp"

namespace gpulab::cuda {

struct Driver {
  SharedLibrary library{"libcuda.so.1", "the GPU"};
  GPULAB_IMPORT(cuCtxGetId);
  GPULAB_IMPORT(cuCtxSetCurrent);
  GPULAB_IMPORT(cuDeviceGet);
  GPULAB_IMPORT(cuDeviceGetAttribute);
  GPULAB_IMPORT(cuDeviceGetCount);
  GPULAB_IMPORT(cuDeviceGetDefaultMemPool);
  GPULAB_IMPORT(cuDeviceGetName);
  GPULAB_IMPORT(cuDeviceGetUuid);
  GPULAB_IMPORT(cuDevicePrimaryCtxRelease);
  GPULAB_IMPORT(cuDevicePrimaryCtxRetain);
  GPULAB_IMPORT(cuDeviceTotalMem);
  GPULAB_IMPORT(cuDriverGetVersion);
  GPULAB_IMPORT(cuEventCreate);
  GPULAB_IMPORT(cuEventDestroy);
  GPULAB_IMPORT(cuEventRecord);
  GPULAB_IMPORT(cuEventSynchronize);
  GPULAB_IMPORT(cuFuncGetAttribute);
  GPULAB_IMPORT(cuFuncSetAttribute);
  GPULAB_IMPORT(cuGetErrorName);
  GPULAB_IMPORT(cuGetErrorString);
  GPULAB_IMPORT(cuGraphAddChildGraphNode);
  GPULAB_IMPORT(cuGraphAddKernelNode);
  GPULAB_IMPORT(cuGraphCreate);
  GPULAB_IMPORT(cuGraphDestroy);
  GPULAB_IMPORT(cuGraphExecChildGraphNodeSetParams);
  GPULAB_IMPORT(cuGraphExecDestroy);
  GPULAB_IMPORT(cuGraphExecKernelNodeSetParams);
  GPULAB_IMPORT(cuGraphInstantiateWithFlags);
  GPULAB_IMPORT(cuGraphLaunch);
  GPULAB_IMPORT(cuInit);
  GPULAB_IMPORT(cuLaunchKernel);
  GPULAB_IMPORT(cuMemAlloc);
  GPULAB_IMPORT(cuMemAllocFromPoolAsync);
  GPULAB_IMPORT(cuMemFree);
  GPULAB_IMPORT(cuMemFreeAsync);
  GPULAB_IMPORT(cuMemFreeHost);
  GPULAB_IMPORT(cuMemGetInfo);
  GPULAB_IMPORT(cuMemHostAlloc);
  GPULAB_IMPORT(cuMemHostGetDevicePointer);
  GPULAB_IMPORT(cuMemHostRegister);
  GPULAB_IMPORT(cuMemHostUnregister);
  GPULAB_IMPORT(cuMemPoolGetAttribute);
  GPULAB_IMPORT(cuMemPoolSetAttribute);
  GPULAB_IMPORT(cuMemPoolTrimTo);
  GPULAB_IMPORT(cuMemcpyDtoDAsync);
  GPULAB_IMPORT(cuMemcpyDtoH);
  GPULAB_IMPORT(cuMemcpyDtoHAsync);
  GPULAB_IMPORT(cuMemcpyHtoD);
  GPULAB_IMPORT(cuMemcpyHtoDAsync);
  GPULAB_IMPORT(cuMemsetD8Async);
  GPULAB_IMPORT(cuModuleGetFunction);
  GPULAB_IMPORT(cuModuleGetGlobal);
  GPULAB_IMPORT(cuModuleLoadData);
  GPULAB_IMPORT(cuModuleLoadDataEx);
  GPULAB_IMPORT(cuModuleUnload);
  GPULAB_IMPORT(cuStreamBeginCapture);
  GPULAB_IMPORT(cuStreamCreate);
  GPULAB_IMPORT(cuStreamDestroy);
  GPULAB_IMPORT(cuStreamEndCapture);
  GPULAB_IMPORT(cuStreamQuery);
  GPULAB_IMPORT(cuStreamSynchronize);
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

// Loads one of the toolkit's libraries, also from where the loader does not look.
SharedLibrary toolkit_library(std::string name, std::string_view feature);

}  // namespace gpulab::cuda
