// The arguments that reductions share.
#pragma once

#include "builtins/table.hpp"

namespace gpulab {

struct ReductionRequest {
  Shape shape;  // of the result
  bool along_all = false;
  bool omit_nan = false;
  bool include_nan = false;
  bool native = false;
  bool in_double = false;
  bool linear = false;
};

// Reads dimensions or 'all', then options, from argument `first` on. `accepted` names each option in quotes.
ReductionRequest read_reduction(const Call& call, const Shape& source, std::size_t first,
                                std::string_view accepted);

// What `accepted` is for a statistic.
constexpr std::string_view nan_options = "a dimension or 'all', then 'omitnan' or 'includenan'";

// What min or max gives for that request.
std::vector<Array> extreme_as_asked(const Array& source, const ReductionRequest& request, bool largest,
                                    bool with_positions);

// The order of vecnorm, for which [] is 2.
double read_norm_order(const Call& call, const Value& value);

}  // namespace gpulab
