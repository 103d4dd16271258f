// gpulab.kernel: a kernel that is compiled from its source, and again when that changes.
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "kernels/launching/arguments.hpp"
#include "kernels/launching/entries.hpp"
#include "kernels/launching/source_file.hpp"
#include "kernels/launching/user_kernel.hpp"
#include "toolchain/cuda_source/syntax.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

using Clock = std::chrono::steady_clock;
using source::KernelDeclaration;

// Looking at a file takes as long as a launch. Between calls this close the program cannot have written one,
// so in such a loop only other programs' edits are looked for, and seldom.
constexpr std::chrono::microseconds tight_loop{10};
constexpr std::chrono::milliseconds between_looks{100};

// The options that make sense on both devices. What NVRTC does not know would pass unnoticed on the CPU.
bool is_tuning(std::string_view option) {
  const std::string name(option.substr(0, option.find('=')).substr(option.starts_with("--") ? 2 : 1));
  return contains(" use_fast_math fmad ftz prec-div prec-sqrt maxrregcount lineinfo G restrict ",
                  " " + name + " ");
}

// What was read from the source, and compiled from it so far.
class SourceVersion {
 public:
  SourceVersion(SourceFile file, const std::string& wanted) : file_(std::move(file)) {
    const std::size_t open = wanted.ends_with('>') ? wanted.find('<') : std::string::npos;
    std::vector<Candidate> candidates;
    for (const KernelDeclaration& kernel : file_.declarations().kernels)
      candidates.push_back(
          {kernel.name, kernel.name, fmt::format("{}({})", kernel.name, kernel.parameter_list())});
    kernel_ = file_.declarations().kernels[choose_entry(candidates, wanted.substr(0, open), file_.name())];
    if (open != std::string::npos) {
      const source::Source tokens(std::string_view(wanted).substr(open));
      for (const source::Span span : source::split_at_commas(tokens, {1, tokens.size() - 1}))
        given_.push_back(tokens.text(span));
    }
    for (std::size_t index = given_.size(); index < kernel_.template_parameters.size(); ++index)
      plan_deduction(kernel_.template_parameters[index]);
    if (std::ranges::all_of(deduced_from_, &std::vector<std::size_t>::empty)) {
      instance_for({});
    } else {
      outline();
    }
  }
  SourceVersion(const SourceVersion&) = delete;

  SourceFile& file() { return file_; }
  KernelInstance& latest() { return *latest_; }

  KernelInstance& instance_for(std::span<const Value> arguments) {
    Types types;
    for (const std::vector<std::size_t>& positions : deduced_from_) {
      if (!positions.empty()) types.push_back(deduce(positions, arguments));
    }
    auto found = instances_.find(types);
    if (found == instances_.end()) {
      const auto parameters = kernel_.is_overloaded && kernel_.template_parameters.empty()
                                  ? std::optional(kernel_.parameter_list())
                                  : std::nullopt;
      KernelInstance instance = file_.compile(name_for(types), parameters, true);
      file_.add_declaration(instance, &kernel_);
      found = instances_.emplace(types, std::move(instance)).first;
    }
    latest_ = &found->second;
    return *latest_;
  }

 private:
  using Types = SmallVector<ElementType>;

  void plan_deduction(const source::TemplateParameter& parameter) {
    std::vector<std::size_t>& positions = deduced_from_.emplace_back();
    for (std::size_t at = 0; at < kernel_.parameters.size(); ++at) {
      const std::string& base = kernel_.parameters[at].base;
      if (base == parameter.name || base == "complex<" + parameter.name + ">") positions.push_back(at);
    }
    if (positions.empty() && parameter.default_value.empty()) {
      fail("kernels:template",
           "no argument of {0}({1}) decides its template parameter {2}. Give it with the name, as in "
           "'{0}<...>'",
           kernel_.name, kernel_.parameter_list(), parameter.name);
    }
  }

  // An array decides before a scalar, and one on the device before one on the host, which can be converted.
  ElementType deduce(const std::vector<std::size_t>& positions, std::span<const Value> arguments) const {
    if (arguments.size() != kernel_.parameters.size())
      reject_count(kernel_.name, kernel_.parameter_list(), kernel_.parameters.size(), arguments.size());
    const auto rank = [&](std::size_t at) {
      return (kernel_.parameters[at].pointers > 0 ? 2 : 0) +
             (std::holds_alternative<Array>(arguments[at]) ? 1 : 0);
    };
    const std::size_t at = std::ranges::max(positions, {}, rank);
    if (!has_elements(arguments[at])) {
      fail("kernels:argumentType", "{}({}): argument {} must be a full numeric or logical value; got {}",
           kernel_.name, kernel_.parameter_list(), at + 1, describe(arguments[at]));
    }
    const ElementType type = type_of(arguments[at]);
    return kernel_.parameters[at].base.ends_with('>') ? real_of(type) : type;
  }

  std::string name_for(const Types& types) const {
    if (kernel_.template_parameters.empty() && given_.empty()) return kernel_.name;
    Words values = given_;
    auto type = types.begin();
    // Defaults after the last deduced type are left to the compiler.
    for (std::size_t index = 0; type != types.end(); ++index) {
      values.emplace_back(deduced_from_[index].empty()
                              ? kernel_.template_parameters[values.size()].default_value
                              : source::cuda_type_name(*type++));
    }
    return fmt::format("{}<{}>", kernel_.name, fmt::join(values, ", "));
  }

  // What the properties show until the first call.
  void outline() {
    outline_ = {nullptr, kernel_.name, kernel_.name, {}, device().properties().max_threads_per_block};
    for (const source::Declared& declared : kernel_.parameters) {
      try {
        outline_.parameters.push_back(source::resolve(declared, file_.declarations().aliases, false));
      } catch (const Error&) {
        const bool is_pointer = declared.pointers > 0;
        outline_.parameters.push_back({.text = {},
                                       .type = {},
                                       .is_pointer = is_pointer,
                                       .is_written = is_pointer && !declared.is_const});
      }
    }
    file_.add_declaration(outline_, &kernel_);
  }

  SourceFile file_;
  KernelDeclaration kernel_;
  Words given_;                                         // the template's first arguments
  std::vector<std::vector<std::size_t>> deduced_from_;  // for each of the others, the parameters of its type
  std::map<Types, KernelInstance> instances_;
  KernelInstance outline_;
  KernelInstance* latest_ = &outline_;
};

class SourceKernel final : public UserKernel {
 public:
  SourceKernel(const std::string& file_or_text, std::span<const std::string> options) {
    std::error_code ignored;
    const bool is_file = file_or_text.find_first_of("{\n") == std::string::npos ||
                         std::filesystem::is_regular_file(file_or_text, ignored);
    (is_file ? file_ : text_) =
        is_file ? std::filesystem::absolute(file_or_text, ignored).string() : file_or_text;
    for (const std::string& option : options) add(option);
    read();
  }

 private:
  void add(const std::string& option) {
    if (option.empty()) return;
    if (option[0] != '-' && name_.empty()) {
      name_ = option;
    } else if (option.size() > 2 && option.starts_with("-I")) {
      flags_.push_back("-I" + std::filesystem::absolute(option.substr(2)).string());
    } else if ((option.size() > 2 && (option.starts_with("-D") || option.starts_with("-U"))) ||
               (option[0] == '-' && is_tuning(option))) {
      flags_.push_back(option);
    } else {
      fail("kernels:badOption",
           "gpulab.kernel: cannot use '{}'. It takes one kernel's name, -DNAME=VALUE, -UNAME, -IFOLDER, "
           "-use_fast_math, -fmad=, -ftz=, -prec-div=, -prec-sqrt=, -maxrregcount=, -restrict, -lineinfo and "
           "-G",
           option);
    }
  }

  void read() {
    version_ = std::make_unique<SourceVersion>(
        file_.empty() ? SourceFile::of_text(text_, folder_, flags_) : SourceFile::of_file(file_, flags_),
        name_);
  }

  // If the new source does not compile, every use says so until it does.
  SourceVersion& current() {
    const Clock::time_point now = Clock::now();
    if (now - last_launch_ > tight_loop || now - last_look_ > between_looks) {
      if (version_->file().has_changed()) read();
      last_look_ = now;
    }
    return *version_;
  }

  KernelInstance& latest() override { return current().latest(); }
  KernelInstance& instance_for(std::span<const Value> arguments) override {
    return current().instance_for(arguments);
  }
  Words variable_names() const override { return version_->file().declarations().variables; }
  void note_launch() override { last_launch_ = Clock::now(); }

  std::string file_;
  std::string text_;
  std::filesystem::path folder_ = std::filesystem::current_path();  // of the headers of `text_`
  std::string name_;
  Words flags_;
  std::unique_ptr<SourceVersion> version_;
  Clock::time_point last_launch_;
  Clock::time_point last_look_;
};

}  // namespace

std::shared_ptr<UserKernel> kernel_from_source(const std::string& file_or_text,
                                               std::span<const std::string> options) {
  return std::make_shared<SourceKernel>(file_or_text, options);
}

}  // namespace gpulab
