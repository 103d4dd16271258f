# Helpers that turn the folders of src/ into targets, and lay out build/.

# Warnings apply to source alone; tests and generated files go without.
function(gpulab_enable_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow
                         $<$<BOOL:${GPULAB_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# gpulab_precompile(TARGET [header...]): parsing these again for each file would be a third of the build.
function(gpulab_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory>
                            <optional> <set> <span> <string> <variant> <vector> <fmt/format.h> ${ARGN})
  # GCC forgets the pragmas of a precompiled header, and so sees false faults in each move of a small_vector.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_compile_options(${target} PRIVATE -Wno-array-bounds -Wno-stringop-overread)
  endif()
endfunction()

# A layer as one file takes about a gigabyte to compile.
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR whole_layers_at_once "${megabytes} / 2000 + 1")
set_property(GLOBAL APPEND PROPERTY JOB_POOLS whole_layers=${whole_layers_at_once})

# gpulab_share_parsing(TARGET [header...]): compiles its files as one, or else with those headers precompiled.
function(gpulab_share_parsing target)
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(GPULAB_WHOLE_LAYERS)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 JOB_POOL_COMPILE whole_layers)
  elseif(count GREATER 8)
    gpulab_precompile(${target} ${ARGN})
  endif()
endfunction()

# gpulab_link(PATH FOLDER): makes PATH appear in FOLDER under its own name.
function(gpulab_link path folder)
  cmake_path(GET path FILENAME name)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${path} ${folder}/${name} SYMBOLIC)
endfunction()

# gpulab_layer(NAME [USES layer...] [LINKS library...] [SOURCES file...] [PRECOMPILES header...] [HIDES folder...])
#
# Compiles SOURCES (by default every .cpp under the current folder) as gpulab_NAME, into the runtime.
# A layer's headers are reached only through a link that its users inherit, so including a header of
# a layer that is not in USES fails to compile. So does including one from a folder that its layer HIDES.
function(gpulab_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;LINKS;SOURCES;PRECOMPILES;HIDES" ${ARGN})
  if(NOT LAYER_SOURCES)
    file(GLOB_RECURSE LAYER_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  list(TRANSFORM LAYER_USES PREPEND gpulab_)
  add_library(gpulab_${name} OBJECT ${LAYER_SOURCES})

  file(REMOVE_RECURSE ${headers}) # it does not follow links
  if(LAYER_HIDES)
    file(GLOB shown CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
    list(REMOVE_ITEM shown ${LAYER_HIDES})
    foreach(entry ${shown})
      gpulab_link(${CMAKE_CURRENT_SOURCE_DIR}/${entry} ${headers}/${name})
    endforeach()
    gpulab_link(${CMAKE_CURRENT_SOURCE_DIR} ${headers}/whole)
    target_include_directories(gpulab_${name} PRIVATE ${headers}/whole)
  else()
    gpulab_link(${CMAKE_CURRENT_SOURCE_DIR} ${headers})
  endif()
  target_include_directories(gpulab_${name} PUBLIC ${headers})
  target_link_libraries(gpulab_${name} PUBLIC ${LAYER_USES} ${LAYER_LINKS})
  target_compile_options(gpulab_${name} PRIVATE -fno-semantic-interposition)
  gpulab_enable_warnings(gpulab_${name})
  gpulab_share_parsing(gpulab_${name} ${LAYER_PRECOMPILES})
  target_link_libraries(gpulab PUBLIC gpulab_${name})
endfunction()

# gpulab_copy_folder(TARGET FROM TO): keeps a copy of every file under FROM in build/TO.
#
# methods/NAME.m arrives as gpulab_method_NAME.m, so that no host can call it in place of its own NAME.
function(gpulab_copy_folder target from to)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${from} ${from}/*)
  set(copies)
  foreach(name ${names})
    if(name MATCHES "^methods/([A-Za-z0-9_]+)\\.m$")
      set(copy ${PROJECT_BINARY_DIR}/${to}/gpulab_method_${CMAKE_MATCH_1}.m)
      set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rename_function.cmake)
      set(command ${CMAKE_COMMAND} -Dfrom=${from}/${name} -Dto=${copy} -P ${script})
    else()
      string(REGEX REPLACE "^methods/private/" "private/" path ${name})
      set(copy ${PROJECT_BINARY_DIR}/${to}/${path})
      set(script)
      set(command install -D -m 644 ${from}/${name} ${copy}) # CMake takes ten times as long to start
    endif()
    add_custom_command(OUTPUT ${copy} COMMAND ${command} DEPENDS ${from}/${name} ${script}
                       COMMENT "Copying ${to}/${name}" VERBATIM)
    list(APPEND copies ${copy})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${copies})

  # The copy of a file that has gone would still be called, and installed.
  foreach(copy ${GPULAB_COPIES_OF_${target}})
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${copy} is_in_this_build)
    if(is_in_this_build AND NOT copy IN_LIST copies)
      file(REMOVE ${copy})
    endif()
  endforeach()
  set(GPULAB_COPIES_OF_${target} ${copies} CACHE INTERNAL "")
endfunction()
