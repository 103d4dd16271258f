// The whole of what the runtime needs from the MEX interface, in types that are the same in every host.
#pragma once

#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C too.

// It changes with anything in this file, and with what the runtime asks of the front end's .m files.
#define GPULAB_MX_VERSION 2

typedef void* gpulab_mx;  // an mxArray

enum gpulab_mx_kind {
  GPULAB_MX_FULL,  // numeric or logical
  GPULAB_MX_SPARSE,
  GPULAB_MX_TEXT,
  GPULAB_MX_CELLS,
  GPULAB_MX_STRUCTS,
  GPULAB_MX_OTHER
};

typedef struct gpulab_mx_info {
  int32_t kind;
  int32_t type;  // of real elements, numbered as in gpulab/abi.h
  int32_t is_complex;
  int32_t field_count;
  int64_t rank;
  const int64_t* extents;
  const char* class_name;
  void* elements;  // complex ones are interleaved
  int64_t* column_starts;
  int64_t* rows;
} gpulab_mx_info;

// The host frees what is made here when the call ends, unless it is a result or inside one.
typedef struct gpulab_mx_api {
  int32_t version;
  void (*inspect)(gpulab_mx array, gpulab_mx_info* info);
  // From the members of `like` up to `extents`. Only a sparse matrix has `entries`, and only structs
  // `fields`.
  gpulab_mx (*make)(const gpulab_mx_info* like, int64_t entries, const char** fields);
  gpulab_mx (*make_text)(const char* text);
  gpulab_mx (*copy)(gpulab_mx array);
  void (*destroy)(gpulab_mx array);
  void (*read_text)(gpulab_mx array, void (*take)(void* result, const char* text), void* result);
  const char* (*field_name)(gpulab_mx array, int32_t field);
  // Of cells or structs; it is null where nothing was ever assigned.
  gpulab_mx (*item)(gpulab_mx array, int64_t index, int32_t field);
  void (*set_item)(gpulab_mx array, int64_t index, int32_t field, gpulab_mx item);
  // The property Number of one of the front end's objects, or else 0.
  double (*number_of)(gpulab_mx object);
  void (*call)(const char* function, int32_t input_count, gpulab_mx* inputs, int32_t output_count,
               gpulab_mx* outputs);
  void (*print)(const char* text);
} gpulab_mx_api;

// The runtime's entry, gpulab_serve. It takes three inputs and sets two outputs, as m/gpulab_call.m shows.
// It returns 0, having done nothing, if `api` is of another version.
typedef int32_t gpulab_serve_function(const gpulab_mx_api* api, const gpulab_mx* inputs, gpulab_mx* outputs);

// NOLINTEND(modernize-use-using, performance-enum-size)
