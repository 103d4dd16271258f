// Calls that all the ranks make together. Each first checks that they do, and raises the same error on all.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ranks/messenger.hpp"

namespace gpulab::ranks {

// What this rank means to do, in words that the others can compare with theirs.
struct CollectiveCall {
  std::string_view caller;
  std::string call;   // as in "spmdCat along dimension 2", which must be the same on every rank
  std::string value;  // as in "a 3x4 double array", which must be too, except where it is empty
};

// It is also a barrier.
void agree(Messenger& messenger, const CollectiveCall& collective);

// Of a floating-point array. Nothing if only some ranks' are complex.
std::optional<Value> sum_over_ranks(Messenger& messenger, const CollectiveCall& collective,
                                    const Value& array);

// Only the root has a parcel. The others get it, and the root gets an empty one.
Parcel broadcast(Messenger& messenger, const CollectiveCall& collective, int root, const Parcel& parcel);

}  // namespace gpulab::ranks
