# cmake -Dfrom=FILE -Dto=FILE -P rename_function.cmake: copies a function file, and names its function after the copy.
cmake_policy(VERSION 3.22)

cmake_path(GET from STEM name)
cmake_path(GET to STEM new_name)
file(READ "${from}" text)
if(NOT "\n${text}" MATCHES "\n([^%\n]*function[^(%]*[ =])${name}( *\\()")
  message(FATAL_ERROR "${from} must define the function ${name}(...)")
endif()
string(REPLACE "${CMAKE_MATCH_1}${name}${CMAKE_MATCH_2}" "${CMAKE_MATCH_1}${new_name}(" text "${text}")
file(WRITE "${to}" "${text}")
