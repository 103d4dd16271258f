gpulab_layer(core LINKS Boost::headers)
target_include_directories(gpulab_core SYSTEM PUBLIC $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(formatting.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS "-O1;-fno-inline;-fkeep-inline-functions;-ffunction-sections")
