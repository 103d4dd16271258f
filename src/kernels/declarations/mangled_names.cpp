#include "kernels/declarations/mangled_names.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <cstdlib>
#include <memory>

#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/source.hpp"

namespace gpulab::source {
namespace {

std::string demangle_name_or_type(const std::string& symbol) {
  require_within(symbol.size(), max_name_bytes, "bytes in one name");
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : symbol;
}

}  // namespace

// Or a kernel named f would become float.
std::string demangle(const std::string& symbol) {
  return symbol.starts_with("_Z") ? demangle_name_or_type(symbol) : symbol;
}

FunctionName split_function_name(std::string_view demangled) {
  const Source source(demangled);
  const std::string_view bracket = source[source.partner(source.size() - 1)];
  if (!demangled.ends_with(')') || bracket != "(") return {std::string(demangled), std::nullopt};
  const std::size_t open = bracket.data() - demangled.data();
  const auto as_in_source = [](std::string_view part) {
    return boost::erase_all_copy(std::string(part), "(anonymous namespace)::");
  };
  const std::size_t start = demangled.starts_with("void ") ? 5 : 0;
  return {as_in_source(demangled.substr(0, open).substr(std::min(start, open))),
          as_in_source(demangled.substr(open + 1, demangled.size() - open - 2))};
}

std::vector<Declared> parameters_in_signature(const std::string& signature) {
  const std::string text = demangle_name_or_type(signature);
  const FunctionName type = split_function_name(text.substr(0, text.rfind(')') + 1));
  if (!type.parameters) fail("kernels:badPrototype", "cannot read the kernel's type from {}", text);
  return read_parameters(*type.parameters);
}

}  // namespace gpulab::source
