#include "objects.hpp"

#include <array>
#include <set>
#include <unordered_map>

namespace gpulab::gateway {
namespace {

struct Registry {
  std::unordered_map<double, ObjectContents> objects;
  double newest = 0;  // numbers are never used again, so a stale one is an error and never another array

  // Learnt from the objects made, since beside the Parallel Computing Toolbox gpuArray is not gpulab's class.
  std::set<std::string, std::less<>> classes;
};

// Never destroyed: objects go as late as the process's exit.
Registry& registry() {
  static auto& only = *new Registry;
  return only;
}

}  // namespace

Mx make_object(ObjectContents contents) {
  constexpr std::array kinds = {"array", "array", "kernel", "pointer", "library"};
  static_assert(kinds.size() == std::variant_size_v<ObjectContents>);
  std::array inputs = {make_text(kinds[contents.index()]), make_number(++registry().newest)};
  registry().objects.emplace(registry().newest, std::move(contents));
  Mx object = nullptr;
  mx().call("gpulab_object", 2, inputs.data(), 1, &object);
  for (Mx input : inputs) mx().destroy(input);
  registry().classes.emplace(MxInfo(object).class_name);
  return object;
}

const ObjectContents* contents_of(Mx array, const MxInfo& info) {
  if (info.kind != GPULAB_MX_OTHER || !registry().classes.contains(info.class_name)) return nullptr;
  const auto found = registry().objects.find(mx().number_of(array));
  if (found == registry().objects.end()) {
    fail("object:stale", "this {} holds nothing: it came from a file or another process. Make it again",
         info.class_name);
  }
  return &found->second;
}

// Freeing may call the interpreter, and so come back here.
void release_object(double number) { [[maybe_unused]] const auto gone = registry().objects.extract(number); }

}  // namespace gpulab::gateway
