// The interpreter as the runtime sees it through host_api.h: its arrays, and questions to its .m files.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "c/host_api.h"
#include "core/element_type.hpp"
#include "core/shape.hpp"

namespace gpulab::gateway {

using Mx = gpulab_mx;

const gpulab_mx_api& mx();

// Also makes the interpreter the runtime's Host.
void attach(const gpulab_mx_api& api);

struct MxInfo : gpulab_mx_info {
  explicit MxInfo(Mx array);

  Shape shape() const { return Shape(Extents(extents, extents + rank)); }
  ElementType element_type() const;
};

// The elements are not set.
Mx make_array(gpulab_mx_kind kind, ElementType type, const Shape& shape, std::int64_t entries = 0);
Mx make_number(double number);
Mx make_text(std::string_view text);

// They take over `items`, which for structs are all the fields of the first, then of the second, and so on.
Mx make_cells(std::span<const Mx> items, const Shape& shape);
Mx make_cells(std::span<const Mx> items);
Mx make_structs(std::span<const std::string> fields, std::span<const Mx> items, const Shape& shape = {1, 1});

std::string text_of(Mx text);

// In the order that make_cells and make_structs take. What was never assigned is [].
std::vector<Mx> items_of(Mx cells_or_structs);
std::vector<std::string> fields_of(Mx structs);

// An error that the interpreter raised in answer to a question, on its way back to be raised again.
struct HostError : std::runtime_error {
  HostError(const std::string& message, Mx raised) : std::runtime_error(message), exception(raised) {}
  Mx exception;
};

// Calls m/gpulab_answer.m, and gives a cell array of `count` answers. It destroys `details`, but not
// `subject`.
Mx ask(std::string_view question, int count, std::span<const Mx> details = {}, Mx subject = nullptr);

}  // namespace gpulab::gateway
