// Stands for what Octave cannot: a process with an old libstdc++, and a LAPACK of its own. It loads the
// runtime named, and through the gateway has it run a kernel, call LAPACK and raise an error.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host_api.h"

// LAPACK's QR calls this by name.
void dlarfg_(void) { puts("the host's LAPACK was called"), exit(3); }

typedef struct Array {
  gpulab_mx_info info;
  int64_t extents[2];
  double elements[4];
  gpulab_mx items[5];
  const char* text;
} Array;

static Array* array(int32_t kind, int64_t rows, int64_t columns) {
  Array* made = malloc(sizeof *made);
  *made = (Array){{kind, 10, 0, 0, 2, made->extents, "gpuArray", made->elements}, {rows, columns}};
  return made;
}

static void inspect(gpulab_mx from, gpulab_mx_info* result) { *result = ((Array*)from)->info; }

static gpulab_mx make(const gpulab_mx_info* like, int64_t entries, const char** fields) {
  return array(like->kind, like->extents[0], like->extents[1]);
}

static gpulab_mx make_text(const char* text) {
  Array* made = array(GPULAB_MX_TEXT, 1, (int64_t)strlen(text));
  made->text = strdup(text);
  return made;
}

static void keep(gpulab_mx ignored) {}
static void read_text(gpulab_mx from, void (*take)(void*, const char*), void* to) {
  take(to, ((Array*)from)->text);
}
static gpulab_mx item(gpulab_mx from, int64_t at, int32_t field) { return ((Array*)from)->items[at + field]; }
static void set_item(gpulab_mx to, int64_t at, int32_t field, gpulab_mx it) {
  ((Array*)to)->items[at + field] = it;
}
static double number_of(gpulab_mx object) { return ((Array*)object)->elements[0]; }

// The calls are of gpulab_object(kind, number), and of gpulab_answer, whose every answer is 0 or no text.
static void call(const char* name, int32_t count, gpulab_mx* inputs, int32_t wanted, gpulab_mx* outputs) {
  if (strcmp(name, "gpulab_answer") == 0) {
    Array* answers = array(GPULAB_MX_CELLS, 1, 5);
    for (int index = 0; index < 5; ++index) answers->items[index] = make_text("");
    outputs[0] = array(GPULAB_MX_FULL, 0, 0);
    outputs[1] = answers;
    return;
  }
  Array* object = array(GPULAB_MX_OTHER, 1, 1);
  object->elements[0] = number_of(inputs[1]);
  outputs[0] = object;
}

static gpulab_serve_function* serve;

// The result, or else the error's id.
static Array* run(const char* function, Array* argument) {
  static const gpulab_mx_api api = {
      GPULAB_MX_VERSION, inspect,   make, make_text, NULL, keep, read_text, NULL, item,
      set_item,          number_of, call, NULL};
  Array* request[] = {make_text(function), array(GPULAB_MX_FULL, 1, 1), array(GPULAB_MX_CELLS, 1, 1)};
  Array* reply[2];
  request[1]->elements[0] = 1;
  request[2]->items[0] = argument;
  serve(&api, (gpulab_mx*)request, (gpulab_mx*)reply);
  return reply[reply[0]->info.kind != GPULAB_MX_STRUCTS]->items[0];
}

int main(int count, char** words) {
  void* runtime =
      dlopen("libstdc++.so.6", RTLD_NOW | RTLD_GLOBAL) ? dlopen(words[count - 1], RTLD_NOW) : NULL;
  if (runtime == NULL) return puts(dlerror()), 1;
  serve = (gpulab_serve_function*)dlsym(runtime, "gpulab_serve");
  Array* column = array(GPULAB_MX_FULL, 2, 1);
  memcpy(column->elements, (double[]){3, 4}, 2 * sizeof(double));
  Array* on_device = run("gpuArray", column);
  printf("%g %s\n", run("gather", run("abs", run("qr", on_device)))->elements[0],
         run("inv", on_device)->text);
  return 0;
}
