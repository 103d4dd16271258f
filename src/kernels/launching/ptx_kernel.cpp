// parallel.gpu.CUDAKernel: a GPU loads the PTX, and the CPU device compiles the .cu file that it came from.
#include <algorithm>

#include "kernels/declarations/mangled_names.hpp"
#include "kernels/declarations/ptx.hpp"
#include "kernels/launching/entries.hpp"
#include "kernels/launching/source_file.hpp"
#include "kernels/launching/user_kernel.hpp"
#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/preprocessor.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;
using source::Parameter;

bool is_file(const fs::path& name) {
  std::error_code ignored;
  return fs::is_regular_file(name, ignored);
}

source::FunctionName name_of(const std::string& symbol) {
  return source::split_function_name(source::demangle(symbol));
}

void require_match(std::string_view kernel, const std::vector<Parameter>& described,
                   const std::vector<source::PtxParameter>& compiled) {
  if (described.size() != compiled.size()) {
    fail("kernels:prototypeMismatch", "{} was compiled with {} parameter(s), and its prototype has {}",
         kernel, compiled.size(), described.size());
  }
  for (std::size_t index = 0; index < compiled.size(); ++index) {
    const Parameter& parameter = described[index];
    const auto [bytes, kind] = compiled[index];
    const bool is_fraction = !parameter.is_pointer && is_float(*parameter.type);
    if (bytes == parameter.bytes() && (kind == 'b' || (kind == 'f') == is_fraction)) continue;
    fail("kernels:prototypeMismatch", "parameter {} of {} was compiled as {} bytes{}, which '{}' is not",
         index + 1, kernel, bytes,
         kind == 'b'   ? ""
         : kind == 'f' ? " of floating point"
                       : " of integer or pointer",
         parameter.text);
  }
}

// All that its registers tell is whether it can have the usual index, along x.
source::ThreadIndices indices_in(std::string_view ptx) {
  source::ThreadIndices found;
  found.is_known = contains(ptx, "%tid.x") == contains(ptx, "%ctaid.x") &&
                   contains(ptx, "%tid.x") == contains(ptx, "%ntid.x");
  for (const char* other : {"%tid.y", "%tid.z", "%ctaid.y", "%ctaid.z"})
    found.is_known &= !contains(ptx, other);
  found.cooperates = contains(ptx, ".shared") || contains(ptx, "shfl.");
  return found;
}

class PtxKernel final : public UserKernel {
 public:
  PtxKernel(const std::string& ptx, const std::string& description, const std::string& wanted)
      : ptx_file_(contains(ptx, ".entry") && contains(ptx, ".version") ? "" : ptx) {
    const bool on_gpu = device().properties().kind == DeviceKind::cuda;
    std::optional<source::Ptx> module;
    if (ptx_file_.empty() || on_gpu || is_file(ptx_file_)) {
      module = source::read_ptx(ptx_file_.empty() ? ptx : read_code(ptx_file_, source::max_ptx_bytes));
      flags_ = module->flags;
    }
    read_description(description);
    if (module) {
      const source::PtxEntry& entry = choose(*module, wanted);
      indices_in_ptx_ = indices_in(module->text);
      if (on_gpu) {
        load(*module, entry);
      } else {
        compile(entry.name);
      }
      instance_.max_threads =
          std::min(instance_.max_threads, entry.max_threads.value_or(instance_.max_threads));
    } else if (wanted.starts_with("_Z")) {
      compile(wanted);
    } else {
      compile_by_name(wanted);
    }
    settings_.block = settings_.grid = Triple{1, 1, 1};
  }

  bool exists() const override { return witness_.exists(); }

 private:
  void read_description(const std::string& description) {
    const fs::path extension = fs::path(description).extension();
    if (is_file(description) || extension == ".cu" || extension == ".cuh" || extension == ".h") {
      source_ = SourceFile::of_file(description, flags_);
      return;
    }
    std::string list = source::preprocess(description, {}, {}).text;
    const source::Declarations whole = source::find_declarations(list);
    if (whole.kernels.size() == 1) list = whole.kernels[0].parameter_list();
    prototype_ = resolve_all(source::read_parameters(list), whole.aliases, false);
  }

  const source::PtxEntry& choose(const source::Ptx& module, const std::string& wanted) const {
    std::vector<Candidate> candidates;
    for (const source::PtxEntry& entry : module.entries) {
      const auto [name, parameters] = name_of(entry.name);
      candidates.push_back({entry.name, name, parameters ? fmt::format("{}({})", name, *parameters) : name});
    }
    return module
        .entries[choose_entry(candidates, wanted, ptx_file_.empty() ? "the PTX" : ptx_file_.string())];
  }

  // A mangled name gives the types as the compiler saw them, whatever macros and headers it had.
  std::vector<Parameter> parameters_of(const source::FunctionName& function) const {
    if (prototype_) return *prototype_;
    const source::Aliases& aliases = source_->declarations().aliases;
    if (function.parameters) return resolve_all(source::read_parameters(*function.parameters), aliases, true);
    if (const auto* declaration = source_->find(function.name))
      return resolve_all(declaration->parameters, aliases, false);
    fail("kernels:unknownEntry", "the PTX has the kernel {}, but {} does not declare it", function.name,
         source_->name());
  }

  void load(source::Ptx& module, const source::PtxEntry& entry) {
    const source::FunctionName function = name_of(entry.name);
    instance_ = {nullptr, function.name, entry.name, parameters_of(function), 1024};
    require_match(function.name, instance_.parameters, entry.parameters);
    instance_.indices = indices_in_ptx_;
    if (!source_ && is_file(source_beside())) source_ = SourceFile::of_file(source_beside(), flags_);
    if (source_) source_->add_declaration(instance_, source_->find(function.name));
    std::vector<VariableName> names;
    for (std::size_t index = 0; index < module.variables.size(); ++index) {
      const std::string& symbol = module.variables[index];
      if (symbol.starts_with('$')) continue;  // the compiler's own
      const std::string& name = variables_.emplace_back(source::demangle(symbol));
      names.push_back({name, symbol});
      instance_.variables[name] = variable_type(name, module.variable_types[index]);
    }
    instance_.code = load_ptx(std::move(module.text), entry.name, std::move(names));
    instance_.code->kernel().name = function.name;
    instance_.max_threads = instance_.code->facts().max_threads;
  }

  // PTX has the type of a scalar, but of an array only the alignment.
  VariableType variable_type(const std::string& name, const source::PtxParameter& compiled) const {
    if (compiled.kind == 'f') return {compiled.bytes == 4 ? ElementType::float32 : ElementType::float64};
    if (source_ && source_->declarations().variable_types.contains(name))
      return source_->variable_type(source_->declarations().variable_types.at(name));
    if (compiled.kind == 'b') return {std::nullopt, compiled.bytes};
    return {type_of_class(fmt::format("int{}", 8 * compiled.bytes))};
  }

  fs::path source_beside() const {
    return ptx_file_.empty() ? "" : fs::path(ptx_file_).replace_extension(".cu");
  }

  const SourceFile& runnable_source() {
    if (source_) return *source_;
    const fs::path beside = source_beside();
    if (!is_file(beside)) {
      fail(
          "kernels:needsSource",
          "the CPU device cannot run PTX, so it needs the kernel's source. Give the .cu file in place of the "
          "prototype{}",
          ptx_file_.empty() ? "" : ", or keep it as " + beside.string());
    }
    return source_.emplace(SourceFile::of_file(beside, flags_));
  }

  void compile(const std::string& symbol) {
    const source::FunctionName function = name_of(symbol);
    const source::KernelDeclaration* declaration = runnable_source().find(function.name);
    compile(function.name, declaration == nullptr ? function.parameters : std::nullopt, declaration);
    instance_.entry = symbol;
  }

  // With no PTX to go by, as on a machine without nvcc.
  void compile_by_name(const std::string& wanted) {
    std::vector<Candidate> candidates;
    std::vector<const source::KernelDeclaration*> declarations;
    for (const source::KernelDeclaration& kernel : runnable_source().declarations().kernels) {
      for (const std::string& arguments : kernel.template_parameters.empty() ? Words{""} : kernel.instances) {
        const std::string name = kernel.name + arguments;
        candidates.push_back({name, name, fmt::format("{}({})", name, kernel.parameter_list())});
        declarations.push_back(&kernel);
      }
    }
    const std::size_t chosen = choose_entry(candidates, wanted, source_->name());
    const source::KernelDeclaration* kernel = declarations[chosen];
    compile(candidates[chosen].name,
            kernel->is_overloaded ? std::optional(kernel->parameter_list()) : std::nullopt, kernel);
  }

  void compile(const std::string& name, const std::optional<std::string>& overload,
               const source::KernelDeclaration* declaration) {
    instance_ = source_->compile(name, overload, false);
    instance_.indices = indices_in_ptx_;
    source_->add_declaration(instance_, declaration);
    variables_ = source_->declarations().variables;
    if (!prototype_) return;
    std::vector<source::PtxParameter> compiled;
    for (const Parameter& parameter : instance_.parameters)
      compiled.push_back({parameter.bytes(), !parameter.is_pointer && is_float(*parameter.type) ? 'f' : 'u'});
    require_match(name, *prototype_, compiled);
    instance_.parameters = *prototype_;
  }

  KernelInstance& latest() override { return instance_; }
  Words variable_names() const override { return variables_; }

  fs::path ptx_file_;  // empty if the PTX came as text
  Words flags_;
  source::ThreadIndices indices_in_ptx_;  // for a kernel whose body is not found in the source
  std::optional<SourceFile> source_;
  std::optional<std::vector<Parameter>> prototype_;
  KernelInstance instance_;
  Words variables_;
  Array witness_ = filled(Scalar(), Shape());  // a reset takes it with the other arrays
};

}  // namespace

std::shared_ptr<UserKernel> kernel_from_ptx(const std::string& ptx, const std::string& description,
                                            const std::string& entry) {
  return std::make_shared<PtxKernel>(ptx, description, entry);
}

}  // namespace gpulab
