# Builds libgpulab_cub, which the CUDA device loads on first use. Nothing links to it, and nothing else needs nvcc.
# Plain commands, since enabling CUDA as a language would slow every configure for one file.
set(GPULAB_CUB_CARDS "" CACHE STRING "Cards to compile sorts and scans for: as in 86;90, all or none. By default those present")

set(data_folder $ENV{HOME}/.local/share)
if(IS_ABSOLUTE "$ENV{XDG_DATA_HOME}")
  set(data_folder $ENV{XDG_DATA_HOME})
endif()
find_program(GPULAB_NVCC nvcc HINTS $ENV{CUDA_PATH}/bin $ENV{CUDA_HOME}/bin
             PATHS /usr/local/cuda/bin /opt/cuda/bin "${data_folder}/gpulab/cuda-13/bin")
if(NOT GPULAB_NVCC OR GPULAB_CUB_CARDS STREQUAL none)
  message(STATUS "Sorts and scans on a GPU: left out. They need nvcc, which tools/fetch-cuda brings")
  return()
endif()
file(REAL_PATH "${GPULAB_NVCC}" nvcc)
cmake_path(SET cuda_folder NORMALIZE "${nvcc}/../..")

# An nvcc may refuse a newer g++ that would serve, or fail on the C library's headers.
set(probe ${CMAKE_CURRENT_BINARY_DIR}/cub_probe.cu)
file(CONFIGURE OUTPUT ${probe} CONTENT "#include <cub/version.cuh>\n#include <cmath>\nstatic_assert(CUB_VERSION >= 200000);\n")
set(nvcc_options -std=c++17 -allow-unsupported-compiler -Wno-deprecated-gpu-targets)
if(NOT GPULAB_WORKING_NVCC STREQUAL nvcc)
  execute_process(COMMAND ${nvcc} ${nvcc_options} -cuda ${probe} -o ${probe}.ii RESULT_VARIABLE failed
                  OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)
  if(failed)
    message(WARNING "Sorts and scans on a GPU: left out, since ${nvcc} is older than CUDA 12 or does not work here. "
                    "Name another with -DGPULAB_NVCC.\n${complaint}")
    return()
  endif()
  set(GPULAB_WORKING_NVCC ${nvcc} CACHE INTERNAL "")
endif()

execute_process(COMMAND ${nvcc} --list-gpu-code OUTPUT_VARIABLE known)
string(REGEX MATCHALL "[0-9]+" known "${known}")
list(SORT known COMPARE NATURAL)
set(cards ${GPULAB_CUB_CARDS})
if(cards STREQUAL all)
  # Code for one card serves the later ones of its major version.
  set(cards 60 70 75 80 90 100 110 120)
elseif(NOT cards)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE present ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]\n" cards "${present}")
  list(TRANSFORM cards REPLACE "[.\n]" "")
  list(REMOVE_DUPLICATES cards)
endif()
set(GPULAB_HAS_CARD "${cards}" PARENT_SCOPE)
if(NOT cards)
  set(cards 80 90) # as on a cluster's login machine
endif()

# Each distinct arch= costs half a minute, and gets its own tuning from CUB. A driver compiles the PTX for other cards.
list(GET known 0 oldest)
if(oldest LESS 60)
  set(oldest 60)
endif()
set(code)
set(least 90)
foreach(card ${cards})
  set(tuning ${oldest})
  if(card GREATER_EQUAL 90)
    set(tuning 90)
  elseif(card GREATER_EQUAL 75)
    set(tuning 75)
  endif()
  if(card IN_LIST known AND card GREATER_EQUAL tuning)
    list(APPEND code -gencode=arch=compute_${tuning},code=sm_${card})
  endif()
  if(tuning LESS least)
    set(least ${tuning})
  endif()
endforeach()
list(APPEND code -gencode=arch=compute_${least},code=compute_${least})
list(JOIN cards ", " cards)
message(STATUS "Sorts and scans on a GPU: for sm ${cards}")

set(cub_folder ${CMAKE_CURRENT_LIST_DIR})
add_custom_command(
  OUTPUT cub_algorithms.o DEPENDS ${cub_folder}/algorithms.cu ${cub_folder}/interface.hpp
                                  ${cub_folder}/repeatable_sum.cuh
  COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${nvcc} ${nvcc_options} -O2 ${code}
          -Xfatbin=-compress-all -Xcompiler=-fPIC,-fvisibility=hidden
          -c ${cub_folder}/algorithms.cu -o cub_algorithms.o
  COMMENT "Compiling CUB's sorts and scans" VERBATIM)

find_library(GPULAB_CUDART libcudart_static.a HINTS ${cuda_folder} PATH_SUFFIXES lib64 lib targets/x86_64-linux/lib REQUIRED)
add_library(gpulab_cub MODULE ${CMAKE_CURRENT_BINARY_DIR}/cub_algorithms.o)
set_target_properties(gpulab_cub PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(gpulab_cub PRIVATE ${GPULAB_CUDART} Threads::Threads ${CMAKE_DL_LIBS} rt)
# MATLAB loads it too, beside an older libstdc++.
target_link_options(gpulab_cub PRIVATE -static-libstdc++ LINKER:--no-undefined,--exclude-libs,ALL,--gc-sections)
