// What each op of a window would cost to compute from the values below it, as if all of those fused.
#pragma once

#include <vector>

#include "ir/window.hpp"

namespace gpulab::schedule {

struct Estimate {
  // For each element, in the units of Cost.
  double traffic = 0;
  double arithmetic = 0;

  int size = 0;   // operations, counted up to a limit
  int depth = 0;  // of the chain of operations on arrays about this large

  std::int64_t source_count = 0;    // elements of the largest array that it is made from
  std::int64_t retained_count = 0;  // of the largest that only pending work keeps alive
  bool has_check = false;
  int reduction = -1;  // of which it is an element-wise function

  // A short axis along which it is put together from parts. A thread should then take that axis whole.
  Axis join_axis = {};

  // Of an update, and of the chain of small ones that ends in it.
  int links = 0;
  std::int64_t updated_count = 0;
  bool has_stored_base = false;
  bool is_join = false;  // it only puts together arrays and their views
  bool suits_in_place = false;

  bool is_expansion = false;  // far larger than its sources, and quick to compute again
  bool is_worth_storing = false;
  bool only_widens = false;  // so its input is the cheaper one to keep
};

std::vector<Estimate> estimate(const Window& window);

}  // namespace gpulab::schedule
