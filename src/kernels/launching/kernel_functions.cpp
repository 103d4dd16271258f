// The table's functions behind parallel.gpu.CUDAKernel and gpulab.kernel.
#include "builtins/table.hpp"
#include "kernels/launching/user_kernel.hpp"

namespace gpulab {
namespace {

std::vector<std::string> texts_of(const Call& call) {
  std::vector<std::string> texts;
  for (const Value& argument : call.arguments) {
    const auto* text = std::get_if<std::string>(&argument);
    if (text == nullptr)
      fail("kernels:badArgument", "{}: each argument must be text; got {}", call.name, describe(argument));
    texts.push_back(*text);
  }
  if (texts[0].empty()) fail("kernels:badArgument", "{}: the first argument is empty", call.name);
  return texts;
}

void give_kernel(Call& call, std::shared_ptr<UserKernel> kernel) {
  Record arguments;
  for (const Value& text : call.arguments) arguments.push_back({fmt::format("a{}", arguments.size()), text});
  std::error_code ignored;
  kernel->made_by = {{"maker", std::string(call.name)},
                     {"folder", std::filesystem::current_path(ignored).string()},
                     {"arguments", std::move(arguments)}};
  call.give(as_value(std::move(kernel)));
}

void from_ptx(Call& call) {
  std::vector<std::string> texts = texts_of(call);
  texts.resize(3);
  give_kernel(call, kernel_from_ptx(texts[0], texts[1], texts[2]));
}

void from_source(Call& call) {
  const std::vector<std::string> texts = texts_of(call);
  give_kernel(call, kernel_from_source(texts[0], std::span(texts).subspan(1)));
}

UserKernel& kernel_of(const Call& call) {
  if (const auto kernel = kernel_in(call[0])) return *kernel;
  fail("kernels:badArgument", "the first argument must be a CUDAKernel; got {}", describe(call[0]));
}

const std::string& property_of(const Call& call) {
  if (const auto* name = std::get_if<std::string>(&call[1])) return *name;
  fail("kernels:badArgument", "a property's name must be text; got {}", describe(call[1]));
}

// The table asks for one output even of a kernel that has none.
void run(Call& call) {
  call.results = kernel_of(call).run(call.arguments.subspan(1), call.outputs > 1 ? call.outputs : 0);
}

void get(Call& call) {
  call.give(call.size() == 1 ? kernel_of(call).properties() : kernel_of(call).get(property_of(call)));
}

void origin(Call& call) {
  UserKernel& kernel = kernel_of(call);
  Record constants;
  for (const auto& [name, type, bytes] : kernel.constants()) {
    const auto owner = std::make_shared<const std::string>(bytes);
    const HostArray array{
        type, {1, static_cast<std::int64_t>(bytes.size() / size_of(type))}, owner->data(), owner};
    constants.push_back({fmt::format("c{}", constants.size()), Record{{"name", name}, {"value", array}}});
  }
  Record fields = kernel.made_by;
  fields.push_back({"properties", kernel.properties()});
  fields.push_back({"constants", std::move(constants)});
  call.give(std::move(fields));
}

const Family kernel_functions_family{
    {"kernel_origin", 1, 1, origin, Reach::internal},
    {"parallel.gpu.CUDAKernel", 2, 3, from_ptx, Reach::internal},
    {"gpulab.kernel", 1, any_number, from_source, Reach::internal},
    {"kernel_run", 1, any_number, run, Reach::internal, std::numeric_limits<int>::max()},
    {"kernel_get", 1, 2, get, Reach::internal},
    {"kernel_set", 3, 3, [](Call& call) { kernel_of(call).set(property_of(call), call[2]); },
     Reach::internal},
    {"kernel_exists", 1, 1, [](Call& call) { call.give(truth(kernel_of(call).exists())); }, Reach::internal},
    {"setConstantMemory", 1, any_number,
     [](Call& call) { kernel_of(call).set_constants(call.arguments.subspan(1)); }, Reach::internal},
};

}  // namespace
}  // namespace gpulab
