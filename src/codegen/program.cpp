#include "codegen/program.hpp"

#include "core/plain_data.hpp"

namespace gpulab::codegen {

std::string Program::key() const {
  const std::array sizes = {fields.size(), addressings.size(), conditions.size()};
  std::string text(bytes_of(std::array{loop}));
  for (const std::string_view part : {bytes_of(sizes), bytes_of(fields), bytes_of(addressings),
                                      bytes_of(conditions), bytes_of(instructions)})
    text += part;
  return text;
}

}  // namespace gpulab::codegen
