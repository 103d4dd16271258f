# NVIDIA's libraries and FFTW are loaded on first use. Only CUB and NVTX need anything of CUDA's to build.
include(cuda/cub/cub.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
find_path(NVTX_INCLUDE_FOLDER nvtx3/nvToolsExt.h HINTS ${cuda_folder}/include)
if(NOT NVTX_INCLUDE_FOLDER)
  message(STATUS "Nsight: no ranges, without the toolkit's NVTX headers")
  list(FILTER sources EXCLUDE REGEX "/cuda/annotations\\.cpp$")
endif()

gpulab_layer(device USES core toolchain trace SOURCES ${sources} HIDES cpu cuda)
if(NVTX_INCLUDE_FOLDER)
  set_source_files_properties(cuda/annotations.cpp PROPERTIES COMPILE_OPTIONS "-idirafter;${NVTX_INCLUDE_FOLDER}")
endif()
gpulab_embed(gpulab_device cuda/nvrtc_prelude.cuh)
include(cpu/emulation/emulation.cmake)
configure_file(${PROJECT_SOURCE_DIR}/tools/fetch-cuda ${PROJECT_BINARY_DIR}/bin/gpulab-fetch COPYONLY)
