#include "translate/dependencies.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gpulab::translate {

std::optional<Value> ask(const HostQuestion& question, const Answers& answers) {
  const Value& subject = *answers[question.subject];
  if (question.kind == HostQuestion::Kind::field) {
    const auto& fields = std::get<Record>(subject);
    const auto found = std::ranges::find(fields, question.name, &Field::name);
    return found == fields.end() ? std::nullopt : std::optional(found->value);
  }
  const Callable& function = *std::get<Handle>(subject);
  if (question.kind == HostQuestion::Kind::captured) return function.captured(question.name);
  Handle found = function.find(question.name);
  return found ? std::optional<Value>(std::move(found)) : std::nullopt;
}

std::string fingerprint_of(const std::optional<Value>& answer) {
  if (!answer) return {};
  if (const auto* function = std::get_if<Handle>(&*answer)) {
    const Definition source = (*function)->definition();
    return fmt::format("@{}\n{}\n{}\n{}", (*function)->name(), source.file,
                       source.lines.empty() ? 0 : source.lines.front(), source.text);
  }
  if (!has_elements(*answer) || std::holds_alternative<std::string>(*answer)) return describe(*answer);
  const Shape shape = shape_of(*answer);
  const std::string_view form = shape.is_scalar() ? "scalar" : shape[0] == 1 ? "row" : "array";
  return fmt::format("{} {} {} {}", static_cast<int>(type_of(*answer)), shape.rank(), form,
                     is_complex_on_host(*answer));
}

bool Dependencies::still_hold(Answers& answers) const {
  for (const HostQuestion& question : questions) {
    answers.push_back(ask(question, answers));
    if (fingerprint_of(answers.back()) != question.fingerprint) return false;
  }
  return are_unchanged(files);
}

}  // namespace gpulab::translate
