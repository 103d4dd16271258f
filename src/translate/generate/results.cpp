#include "translate/generate/results.hpp"

#include <algorithm>

#include "core/dialect.hpp"
#include "translate/generate/table_calls.hpp"

namespace gpulab::translate {
namespace {

// Octave's arrayfun assigns each result to an array of the first one's class. MATLAB's refuses a mix.
bool can_join(const Request& request, ElementType first, ElementType later) {
  if (real_of(later) == first) return true;
  if (!in_octave() || request.caller != "arrayfun") return false;
  return is_float(first) || !(is_complex(later) || (first == ElementType::logical && is_single(later)));
}

ElementType type_of_output(const Request& request, std::span<const Ending> endings, std::size_t output) {
  const ElementType first =
      request.classes.empty() ? real_of(endings.front().outputs[output].type) : request.classes[output];
  const bool has_complex = std::ranges::any_of(endings, [&](const Ending& ending) {
    const ElementType later = ending.outputs[output].type;
    return is_complex(later) && can_join(request, first, later);
  });
  return has_complex ? complex_of(first) : first;
}

bool have_one_class(std::span<const Ending> endings) {
  const auto class_of = [](const Number& output) { return real_of(output.type); };
  return std::ranges::all_of(endings, [&](const Ending& ending) {
    return std::ranges::equal(ending.outputs, endings.front().outputs, {}, class_of, class_of);
  });
}

}  // namespace

Translation give_results(Code& code, const Request& request, std::span<const Ending> endings) {
  const bool gives_classes = request.classes.empty() && !have_one_class(endings);
  std::vector<ElementType> types(request.outputs, ElementType::uint8);
  for (std::size_t output = 0; output < types.size() && !gives_classes; ++output)
    types[output] = type_of_output(request, endings, output);
  for (const Ending& ending : endings) {
    code.current = ending.block;
    for (std::size_t output = 0; output < types.size(); ++output) {
      const Number& value = ending.outputs[output];
      if (!gives_classes && !can_join(request, real_of(types[output]), value.type)) {
        code.fail_if(
            "true", "type:mismatch",
            fmt::format("output {} is {} for the first element and {} for another. Give it one class",
                        output + 1, class_name(types[output]), describe(value.type)));
        break;
      }
      const Number result = gives_classes ? literal(static_cast<int>(real_of(value.type)), types[output])
                                          : converted(code, value, types[output]);
      code.write("result{} = {};", output, result.code);
    }
    code.write("return 0;");
  }
  Translation translation = code.finish(std::move(types));
  translation.gives_classes = gives_classes;
  return translation;
}

}  // namespace gpulab::translate
