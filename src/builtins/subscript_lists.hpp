// Lists of subscripts on the host, which a loop passes again and again.
#pragma once

#include <functional>
#include <optional>

#include "builtins/subscript.hpp"

namespace gpulab {

// Where a list is one or a few long runs, as [n 1:n-1] is, each of those as a range. Otherwise none.
SmallVector<Range> runs_in(const Value& list);

// What `read` gave for one of the last few lists, if that was equal to this one, or else what it gives now.
Subscript remembered(const HostArray& list, const std::function<Subscript()>& read);

}  // namespace gpulab
