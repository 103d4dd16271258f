#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "device/generated_kernel.hpp"
#include "graph/fusion/program.hpp"
#include "trace/watch.hpp"

namespace gpulab {
namespace {

template <class T>
std::size_t hash_bytes(const T* values, std::size_t count) {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(values), count * sizeof(T)});
}

struct ProgramHash {
  std::size_t operator()(const Program& program) const {
    return hash_bytes(&program.loop, 1) ^
           hash_bytes(program.instructions.data(), program.instructions.size());
  }
};

}  // namespace

GeneratedKernel& kernel_for(const Program& program) {
  // Never destroyed, since the driver may be gone by the time that the process ends.
  static auto* kernels = new std::unordered_map<Program, GeneratedKernel, ProgramHash>;
  if (trace::is_watching && trace::is_source_wanted() && trace::current_purpose() != nullptr)
    trace::current_purpose()->source = generate_source(program);
  auto found = kernels->find(program);
  if (found == kernels->end()) {
    using enum GeneratedKernel::Origin;
    const bool calls = std::ranges::count(program.instructions, Opcode::call, &Instruction::opcode) > 0;
    found = kernels->try_emplace(program, generate_source(program), "fused", "", calls ? user : gpulab).first;
  }
  return found->second;
}

}  // namespace gpulab
