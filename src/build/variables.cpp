#include "build/variables.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cstdint>

#include "core/error.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/locations.hpp"

namespace gpulab::build {
namespace {

enum class When : std::uint8_t { always, optimizing, debugging, never };

struct Variable {
  const char* name;
  Tool tool;
  When when = When::always;
  const char* initial = "";
};

// What a build cannot do without (-fPIC, -shared, the runtime) is in none of these, so that a script
// which replaces a variable instead of adding to it still works. Later rows override earlier ones.
constexpr std::array known_variables = {
    Variable{"COPTIMFLAGS", Tool::c, When::optimizing, "-O2 -DNDEBUG"},
    Variable{"CXXOPTIMFLAGS", Tool::cpp, When::optimizing, "-O2 -DNDEBUG"},
    Variable{"OPTIMFLAGS", Tool::compilers, When::optimizing},
    Variable{"CDEBUGFLAGS", Tool::c, When::debugging, "-g"},
    Variable{"CXXDEBUGFLAGS", Tool::cpp, When::debugging, "-g"},
    Variable{"DEBUGFLAGS", Tool::compilers, When::debugging},
    Variable{"DEFINES", Tool::compilers},
    Variable{"COMPDEFINES", Tool::compilers},
    Variable{"INCLUDE", Tool::compilers},
    Variable{"CFLAGS", Tool::c},
    Variable{"CXXFLAGS", Tool::cpp},
    Variable{"COMPFLAGS", Tool::compilers},
    Variable{"NVCCFLAGS", Tool::nvcc},
    Variable{"NVCC_FLAGS", Tool::nvcc},
    Variable{"LDFLAGS", Tool::linker},
    Variable{"LINKFLAGS", Tool::linker},
    Variable{"LDOPTIMFLAGS", Tool::linker, When::optimizing},
    Variable{"LDDEBUGFLAGS", Tool::linker, When::debugging},
    Variable{"LINKOPTIMFLAGS", Tool::linker, When::optimizing},
    Variable{"LINKDEBUGFLAGS", Tool::linker, When::debugging},
    Variable{"CLIBS", Tool::linker},
    Variable{"CXXLIBS", Tool::linker},
    Variable{"LINKLIBS", Tool::linker},
    Variable{"CC", Tool::c, When::never},
    Variable{"CXX", Tool::cpp, When::never},
    Variable{"GCC", Tool::cpp, When::never},
};

// MATLAB takes one pair of quotes around the whole value as no part of it.
std::string_view unwrapped(std::string_view value) {
  const bool wrapped = value.size() >= 2 && (value[0] == '"' || value[0] == '\'') && value.back() == value[0];
  if (!wrapped) return value;
  const std::string_view inside = value.substr(1, value.size() - 2);
  // In "a" "b" the first quote closes early; in "$X -I"a b"" it does not.
  const std::size_t next = inside.find(value[0]);
  const bool closes_early = next != std::string_view::npos && next > 0 && inside.substr(next + 1, 1) == " " &&
                            inside[next - 1] != '\\';
  return closes_early ? value : inside;
}

}  // namespace

Variables::Variables() {
  for (const Variable& variable : known_variables) values_[variable.name] = split_words(variable.initial);
}

bool Variables::is_assignment(std::string_view argument) {
  const std::size_t end = argument.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
  return end > 0 && end != std::string_view::npos && argument[end] == '=';
}

void Variables::assign(std::string_view assignment) {
  const std::string name(assignment.substr(0, assignment.find('=')));
  if (!values_.contains(name)) {
    Words names;
    for (const Variable& variable : known_variables) names.emplace_back(variable.name);
    fail("build:unknownOption", "unknown variable {}. The variables are {}", name, fmt::join(names, ", "));
  }
  Words value;
  for (std::string word : split_words(unwrapped(assignment.substr(name.size() + 1)))) {
    const Words reference = split_at(word, "${}");
    if (word.starts_with('$') && reference.size() == 1 && values_.contains(reference[0])) {
      append(value, values_[reference[0]]);
      continue;
    }
    for (const char* folder : {"CUDA_HOME", "CUDA_PATH"}) {
      boost::replace_all(word, fmt::format("${}", folder), environment_variable(folder));
      boost::replace_all(word, fmt::format("${{{}}}", folder), environment_variable(folder));
    }
    value.push_back(word);
  }
  values_[name] = value;
}

void Variables::apply(Flags& flags, bool optimize, bool debug) const {
  for (const Variable& variable : known_variables) {
    if (variable.when == When::always || (variable.when == When::optimizing && optimize) ||
        (variable.when == When::debugging && debug)) {
      flags.add(values_.at(variable.name), variable.tool);
    }
  }
}

}  // namespace gpulab::build
