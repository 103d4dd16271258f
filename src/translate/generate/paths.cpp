#include "translate/generate/paths.hpp"

#include <algorithm>

#include "runtime/written_kernel.hpp"

namespace gpulab::translate {
namespace {

void limit_versions(Code& code, std::size_t versions) {
  if (versions > max_versions)
    code.refuse(fmt::format("variables with more than {} combinations of classes", max_versions));
}

// All values are read before any is written, since a loop may swap two variables.
void jump_into(Code& code, const Path& from, const Path& to) {
  std::string reads;
  std::string writes;
  for (const auto& [name, term] : to.variables) {
    const Term& source = from.variables.at(name);
    if (source == term) continue;
    const Number& target = std::get<Number>(term);
    reads += fmt::format("const {} new_{} = {}; ", device_type_name(target.type), target.code,
                         std::get<Number>(source).code);
    writes += fmt::format("{0} = new_{0}; ", target.code);
  }
  code.current = from.block;
  if (!reads.empty()) code.write("{{ {}{}}}", reads, writes);
  code.jump(to.block);
}

Path join_alike(Code& code, std::span<Path> paths) {
  if (paths.size() == 1) return std::move(paths.front());
  Path joined{paths.front().variables, code.new_block()};
  for (auto& variable : joined.variables) {
    const auto agrees = [&](const Path& path) {
      return path.variables.at(variable.first) == variable.second;
    };
    if (!std::ranges::all_of(paths, agrees))
      variable.second = code.variable_like(std::get<Number>(variable.second));
  }
  for (const Path& path : paths) jump_into(code, path, joined);
  return joined;
}

}  // namespace

void forget_dead(Path& path, const Liveness& liveness, const Variables& live) {
  std::erase_if(path.variables, [&](const auto& variable) { return !liveness.holds(live, variable.first); });
}

bool are_alike(const Environment& one, const Environment& other) {
  return std::ranges::equal(one, other, [](const auto& left, const auto& right) {
    const auto* first = std::get_if<Number>(&left.second);
    const auto* second = std::get_if<Number>(&right.second);
    return left.first == right.first &&
           (first != nullptr && second != nullptr ? first->is_like(*second) : left.second == right.second);
  });
}

Paths join(Code& code, Paths paths) {
  Paths joined;
  for (auto first = paths.begin(); first != paths.end();) {
    const auto last = std::stable_partition(first + 1, paths.end(), [&](const Path& path) {
      return are_alike(first->variables, path.variables);
    });
    joined.push_back(join_alike(code, {first, last}));
    limit_versions(code, joined.size());
    first = last;
  }
  return joined;
}

void LoopHeads::enter(Path path) {
  forget_dead(path, liveness_, live_);
  const auto found = std::ranges::find_if(
      heads_, [&](const Path& head) { return are_alike(head.variables, path.variables); });
  if (found != heads_.end()) return jump_into(code_, path, *found);
  Path head{path.variables, code_.new_block()};
  for (auto& [name, term] : head.variables) {
    if (std::holds_alternative<Number>(term) && liveness_.holds(assigned_, name))
      term = code_.variable_like(std::get<Number>(term));
  }
  jump_into(code_, path, head);
  heads_.push_back(std::move(head));
  limit_versions(code_, heads_.size());
}

}  // namespace gpulab::translate
