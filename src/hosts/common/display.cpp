#include "common/display.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "ffi/pointer_contents.hpp"
#include "toolchain/words.hpp"

namespace gpulab::hosts {
namespace {

std::string shown(const Field& property) {
  if (const auto* text = std::get_if<std::string>(&property.value)) {
    if (property.name != "ArgumentTypes") return fmt::format("'{}'", *text);
    return text->empty() ? "{}" : fmt::format("{{'{}'}}", fmt::join(split_at(*text, "\n"), "', '"));
  }
  const std::vector<double> numbers = numbers_of(property.value);
  return numbers.size() == 1 ? fmt::to_string(numbers[0]) : fmt::format("[{}]", fmt::join(numbers, " "));
}

}  // namespace

std::string display_of(UserKernel& kernel) {
  std::string text = "  CUDAKernel with properties:\n\n";
  for (const Field& property : kernel.properties())
    text += fmt::format("{:>22}: {}\n", property.name, shown(property));
  return text;
}

std::vector<std::string> display_of(const ffi::Pointer& pointer) {
  const bool is_struct = pointer.role == ffi::Role::structure;
  const std::string place =
      pointer.address == nullptr ? "null" : fmt::format("at {}", static_cast<void*>(pointer.address));
  std::vector lines = {fmt::format("{} {}, {}{}", is_struct ? "libstruct" : "libpointer", data_type(pointer),
                                   place, pointer.is_on_device() ? " on the device" : "")};
  try {
    const ffi::CallValue value = value_of(pointer);
    const auto* record = value.as<ffi::Structs>();
    if (!is_struct) lines.push_back("  Value: " + describe(value));
    for (std::size_t field = 0; is_struct && field < record->names.size(); ++field)
      lines.push_back(fmt::format("  {}: {}", record->names[field], describe(record->values[field])));
  } catch (const Error&) {
    // There is no value to show.
  }
  return lines;
}

}  // namespace gpulab::hosts
