file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gpulab_octave MODULE ${sources})
set_target_properties(gpulab_octave PROPERTIES PREFIX "" OUTPUT_NAME gpulab_call SUFFIX .oct
                                               LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/octave)
target_include_directories(gpulab_octave SYSTEM PRIVATE ${OCTAVE_INCLUDE_FOLDER} ${OCTAVE_INCLUDE_FOLDER}/..)
target_link_libraries(gpulab_octave PRIVATE gpulab)
# Octave keeps the type, its operators and its methods until it exits, so their code must stay mapped.
target_link_options(gpulab_octave PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic)
gpulab_embed(gpulab_octave method_help.txt)
gpulab_enable_warnings(gpulab_octave)
gpulab_share_parsing(gpulab_octave <octave/oct.h> <octave/parse.h> <builtins/table.hpp>)

gpulab_copy_folder(octave_m_files ${CMAKE_CURRENT_SOURCE_DIR}/m octave)
