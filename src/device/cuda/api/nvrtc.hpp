// What gpulab uses of NVRTC.
#pragma once

#include <cstddef>

namespace gpulab::cuda {
inline namespace api {

using nvrtcProgram = struct Program*;

enum nvrtcResult : int { NVRTC_SUCCESS = 0 };

nvrtcResult nvrtcAddNameExpression(nvrtcProgram, const char*);
nvrtcResult nvrtcCompileProgram(nvrtcProgram, int, const char* const*);
nvrtcResult nvrtcCreateProgram(nvrtcProgram*, const char*, const char*, int, const char* const*,
                               const char* const*);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram*);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram, char*);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram, std::size_t*);
const char* nvrtcGetErrorString(nvrtcResult);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram, const char*, const char**);
nvrtcResult nvrtcGetNumSupportedArchs(int*);
nvrtcResult nvrtcGetPTX(nvrtcProgram, char*);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram, std::size_t*);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram, char*);
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram, std::size_t*);
nvrtcResult nvrtcGetSupportedArchs(int*);
nvrtcResult nvrtcSetFlowCallback(nvrtcProgram, int (*)(void*, void*), void*);
nvrtcResult nvrtcVersion(int*, int*);

}  // namespace api
}  // namespace gpulab::cuda
