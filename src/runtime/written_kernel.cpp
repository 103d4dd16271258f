#include "runtime/written_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "core/plain_data.hpp"
#include "runtime/runtime.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view types_cuh, written_cuh;
}

namespace {

// Adds the argument to the launch, and returns a letter that stands for its type.
char add_to(LaunchRequest& request, const KernelArgument& argument) {
  if (const auto* pointer = std::get_if<const void*>(&argument)) {
    request.add(static_cast<const void*>(pointer), sizeof *pointer);
    return 0;
  }
  if (const auto* number = std::get_if<std::int64_t>(&argument)) {
    request.add(number, sizeof *number);
    return 1;
  }
  if (const auto* scalar = std::get_if<Scalar>(&argument)) {
    request.add(scalar->data(), size_of(scalar->type()));
    return static_cast<char>(2 + static_cast<int>(scalar->type()));
  }
  constexpr int first_for_numbers = 16;
  const auto& numbers = std::get<Extents>(argument);
  const std::int64_t unused = 0;
  request.add(numbers.empty() ? &unused : numbers.data(),
              std::max<std::size_t>(numbers.size(), 1) * sizeof unused);
  return static_cast<char>(first_for_numbers + numbers.size());
}

std::string type_of(const KernelArgument& argument) {
  if (const auto* scalar = std::get_if<Scalar>(&argument))
    return std::string(device_type_name(scalar->type()));
  if (const auto* numbers = std::get_if<Extents>(&argument))
    return fmt::format("Numbers<{}>", numbers->size());
  return std::holds_alternative<std::int64_t>(argument) ? "int64" : "Pointer";
}

std::string text_of(const DeviceLibrary* library) {
  return library == nullptr ? "" : text_of(library->needs) + std::string(*library->text);
}

std::string source_of(const DeviceLibrary& library, std::string_view function, unsigned threads,
                      std::initializer_list<KernelArgument> arguments) {
  std::vector<std::string> declared;
  std::vector<std::string> passed;
  for (const KernelArgument& argument : arguments) {
    passed.push_back(fmt::format("p{}", passed.size()));
    declared.push_back(fmt::format("const {} {}", type_of(argument), passed.back()));
  }
  return fmt::format("{}{}{}extern \"C\" __global__ void __launch_bounds__({}) written({}) {{ {}({}); }}\n",
                     embedded::types_cuh, embedded::written_cuh, text_of(&library), threads,
                     fmt::join(declared, ", "), function, fmt::join(passed, ", "));
}

}  // namespace

void run_kernel(const DeviceLibrary& library, std::string_view function, const LaunchShape& shape,
                std::initializer_list<KernelArgument> arguments) {
  const unsigned threads = std::max(256U, shape.block[0] * shape.block[1] * shape.block[2]);
  LaunchRequest request{nullptr, shape};
  std::string key(function);
  key += bytes_of(std::array{reinterpret_cast<std::uintptr_t>(&library), std::uintptr_t{threads}});
  for (const KernelArgument& argument : arguments) key += add_to(request, argument);
  auto& kernels = runtime().kernels;
  auto found = kernels.find(key);
  if (found == kernels.end())
    found = kernels
                .try_emplace(key, source_of(library, function, threads, arguments), "written",
                             std::string(function))
                .first;
  request.kernel = &found->second.compiled();
  device().launch(std::move(request));
}

LaunchShape threads_over(std::int64_t count) {
  constexpr std::int64_t threads = 256;
  constexpr std::int64_t most_blocks = std::int64_t{1} << 22;
  const std::int64_t blocks = std::clamp<std::int64_t>((count + threads - 1) / threads, 1, most_blocks);
  return {{static_cast<unsigned>(blocks), 1, 1}, {threads, 1, 1}};
}

}  // namespace gpulab
