#include "build/lessons.hpp"

#include <boost/algorithm/string/erase.hpp>

#include "build/dependency_files.hpp"
#include "build/failures.hpp"
#include "build/libraries.hpp"
#include "build/tool_output.hpp"
#include "toolchain/stand_in_headers.hpp"

namespace gpulab::build {

Lessons learn(Lessons known, const Step& step, std::string_view output) {
  // The second is only a warning, after which each file would have a variable of its own.
  for (const char* symptom : {"Unresolved extern function", "is treated as a static definition",
                              "requires separate compilation mode", "Unresolved extern variable"}) {
    known.device_link |= contains(output, symptom);
  }
  known.device_link |= !line_with(output, "redefinition of", "gpulab::Texture").empty();  // it was extern
  const bool needs_device_link = is_undefined(output, "__cudaRegisterLinkedBinary");
  known.device_link |= needs_device_link;
  known.own_atomic_add |= !line_with(output, "atomicAdd(double", "already been defined").empty() ||
                          !line_with(output, "atomicAdd", "redefinition of").empty();
  known.removed_features |= uses_removed_features(output);
  known.siblings |= step.kind == StepKind::link && !needs_device_link &&
                    (is_undefined(output, "") || contains(output, "Undefined reference to"));
  return known;
}

std::set<std::string> toolkit_headers_met(const Step& step, std::string_view output) {
  if (const std::string missing = missing_stand_in(output); !missing.empty()) return {missing};
  std::set<std::string> names;
  for (const std::string& file : listed_headers(step)) {
    const std::size_t split = file.rfind("/include/");
    if (split == std::string::npos) continue;
    const std::string folder = file.substr(0, file.find('/', split + 1) + 1);
    const std::string name = boost::erase_first_copy(file.substr(folder.size()), "cccl/");
    // The hundreds of inner headers of Thrust and libcu++ are reached only through the others.
    if (contains(name, "/detail/") || contains(name, "/__")) continue;
    if (!stand_ins_for({name}).empty() && is_toolkit_include_folder(folder)) names.insert(name);
  }
  return names;
}

}  // namespace gpulab::build
