# The front end for a host with only the MEX interface. build/matlab holds gpulab_setup and all that it needs.
option(GPULAB_MATLAB "Build the front end for MATLAB" ON)
if(NOT GPULAB_MATLAB)
  return()
endif()
set(folder ${PROJECT_BINARY_DIR}/matlab)

# The runtime is linked a second time, with the gateway. MATLAB loads an older libstdc++ of its own first, so
# this copy needs none and shows only C names. It has the first one's name, by which users' MEX files find it.
get_target_property(parts gpulab LINK_LIBRARIES)
add_library(gpulab_matlab SHARED gateway.cpp interpreter.cpp mx_compiled.cpp mx_function_handles.cpp
                                 mx_libraries.cpp mx_values.cpp objects.cpp numeric_libraries.cpp users_files.cpp)
set_target_properties(gpulab_matlab PROPERTIES OUTPUT_NAME gpulab LIBRARY_OUTPUT_DIRECTORY ${folder}
                                               LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(gpulab_matlab PRIVATE ${parts})
target_link_options(gpulab_matlab PRIVATE $<TARGET_PROPERTY:gpulab,LINK_OPTIONS> -static-libstdc++ LINKER:--as-needed
                    LINKER:--gc-sections,--wrap=dlopen LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
gpulab_enable_warnings(gpulab_matlab)
gpulab_share_parsing(gpulab_matlab)

add_executable(gpulab_header_reader header_reader.cpp)
set_target_properties(gpulab_header_reader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
target_link_libraries(gpulab_header_reader PRIVATE gpulab)
gpulab_enable_warnings(gpulab_header_reader)

# Under private/, where genpath does not look: these files must not shadow the Parallel Computing Toolbox.
gpulab_copy_folder(setup_files ${CMAKE_CURRENT_SOURCE_DIR}/setup matlab)
gpulab_copy_folder(gateway_c_files ${CMAKE_CURRENT_SOURCE_DIR}/c matlab/private/c)
gpulab_copy_folder(gateway_m_files ${CMAKE_CURRENT_SOURCE_DIR}/m matlab/private/gateway)
gpulab_copy_folder(gateway_shared_m_files ${PROJECT_SOURCE_DIR}/m matlab/private/shared)

# build/mex is what gpulab_setup makes under Octave, which is how the front end is tested.
if(OCTAVE_CONFIG)
  if(NOT EXISTS ${PROJECT_BINARY_DIR}/mex/gpulab_setup.txt)
    file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/mex) # set-up refuses a folder that it did not make
  endif()
  # The compilers that conda's Octave names by default are those of the machine that built it.
  set(octave ${CMAKE_COMMAND} -E env CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
             GPULAB_TEST_GATEWAY=1 ${OCTAVE_CLI})
  add_custom_target(gpulab_mex ALL ${octave} --norc --no-history --quiet --eval "gpulab_setup('../mex');"
                    WORKING_DIRECTORY ${folder} VERBATIM)
  add_dependencies(gpulab_mex gpulab_matlab gpulab_header_reader setup_files
                   gateway_c_files gateway_m_files gateway_shared_m_files)
endif()
