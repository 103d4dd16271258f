#include "kernels/launching/source_file.hpp"

#include "core/byte_order_mark.hpp"
#include "kernels/declarations/mangled_names.hpp"
#include "toolchain/cpu_translation.hpp"
#include "toolchain/cuda_source/lexer.hpp"
#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/preprocessor.hpp"
#include "toolchain/files.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

// Those of the compiler that will read the source, as far as sources test for them.
Words predefined_macros() {
  const DeviceProperties& card = device().properties();
  Words flags = {"-D__CUDACC__",
                 "-D__cplusplus=201703L",
                 "-D__CUDACC_VER_MAJOR__=13",
                 "-D__LP64__",
                 "-D__NVCC__",
                 "-D__GNUC__=12",
                 "-D__linux__",
                 "-D__unix__"};
  if (card.kind == DeviceKind::cpu) {
    append(flags, {"-DGPULAB_CPU_DEVICE", "-D__CUDA_ARCH__=750"});
  } else {
    flags.push_back(fmt::format("-D__CUDA_ARCH__={}{}0", card.compute_major, card.compute_minor));
  }
  return flags;
}

}  // namespace

std::string read_code(const fs::path& file, std::size_t limit) {
  std::error_code problem;
  const std::uintmax_t bytes = fs::file_size(file, problem);
  if (!problem) source::require_within(bytes, limit, "bytes");
  if (auto text = read_file(file)) return *std::move(text);
  fail("kernels:missingFile", "cannot read {}: {}", file.string(),
       problem ? problem.message() : "permission denied");
}

SourceFile SourceFile::of_file(const fs::path& file, std::span<const std::string> options) {
  const std::string text = read_code(file, source::max_source_bytes);
  SourceFile read(text, fs::absolute(file), options);
  read.watched_[fs::absolute(file)] = {short_hash(text)};
  return read;
}

SourceFile SourceFile::of_text(std::string_view text, const fs::path& folder,
                               std::span<const std::string> options) {
  return {text, folder / "kernel.cu", options};
}

SourceFile::SourceFile(std::string_view text, fs::path file, std::span<const std::string> options) {
  source::require_within(text.size(), source::max_source_bytes, "bytes");
  source_.text = source::with_plain_lines(text) + '\n';
  source_.file = std::move(file);
  for (const std::string& option : options) {
    const bool is_flag = option.starts_with("-D") || option.starts_with("-U") || option.starts_with("-I");
    (is_flag ? source_.flags : source_.tuning).push_back(option);
  }
  Words flags = predefined_macros();
  append(flags, source_.flags);
  const source::Preprocessed preprocessed = source::preprocess(text, source_.file.parent_path(), flags);
  declarations_ = source::find_declarations(preprocessed.text);
  prints_ = contains(preprocessed.text, "printf");
  source_.variables = declarations_.variables;
  preprocessed_ = preprocessed.text;
  source_.has_host_code = declares_host_code(preprocessed.text);
  source_.other_headers = preprocessed.other_names;
  source_.asks_for_gcc = contains(text, "__GNUC__");
  for (const auto& [header, contents] : preprocessed.headers)
    source_.asks_for_gcc |= contains(contents, "__GNUC__");
  for (const fs::path& place : preprocessed.places) watch(place);
  // Headers such as helper_math.h get copied into the toolkit.
  const fs::path toolkit =
      preprocessed.other_names.empty() ? "" : find_cuda_toolkit().value_or(CudaToolkit()).include_folder;
  for (const std::string& name : preprocessed.other_names) {
    if (!toolkit.empty() && quick_fingerprint(toolkit / name) != "absent") watch(toolkit / name);
  }
  for (const auto& [header, watched] : watched_) source_.header_digest += header.string() + watched.hash;
  for (const auto& [name, header] : preprocessed.header_names) {
    const std::string& contents = preprocessed.headers.at(header);
    if (without_byte_order_mark(contents) != contents)
      source_.cleaned_headers.push_back({name, header, source::with_plain_lines(contents)});
  }
}

void SourceFile::watch(const fs::path& file) {
  if (watched_.contains(file)) return;
  const std::optional<std::string> text = read_file(file);
  watched_[file] = {text ? short_hash(*text) : ""};
}

bool SourceFile::has_changed() {
  for (auto& [file, watched] : watched_) {
    const std::string stamp = quick_fingerprint(file);
    if (stamp == watched.stamp) continue;
    // A file that has gone, as a temporary one does, leaves the kernel as it is.
    const bool was_settled = is_settled(file);
    const std::optional<std::string> text = read_file(file);
    if (text && short_hash(*text) != watched.hash) return true;
    if (was_settled || !text) watched.stamp = stamp;
  }
  return false;
}

const source::KernelDeclaration* SourceFile::find(std::string_view name) const {
  for (const source::KernelDeclaration& kernel : declarations_.kernels) {
    if (kernel.name == name.substr(0, name.find('<'))) return kernel.is_overloaded ? nullptr : &kernel;
  }
  return nullptr;
}

KernelInstance SourceFile::compile(const std::string& name, const std::optional<std::string>& parameters,
                                   bool is_for_nvrtc) {
  UserSource job = source_;
  job.kernel = parameters ? fmt::format("static_cast<void (*)({})>(&{})", *parameters, name) : "&" + name;
  const std::shared_ptr<UserCode> code = compile_user_code(job, is_for_nvrtc);
  code->kernel().name = name;
  // A GPU's kernel knows from its compiled code.
  code->kernel().prints |= prints_ && device().properties().kind == DeviceKind::cpu;
  const CodeFacts& facts = code->facts();
  for (const fs::path& header : facts.headers) watch(header);
  KernelInstance instance = {
      code, name, facts.symbol.empty() ? name : facts.symbol,
      resolve_all(source::parameters_in_signature(facts.signature), declarations_.aliases, true),
      facts.max_threads};
  for (std::size_t index = 0; index < job.variables.size(); ++index) {
    instance.variables[job.variables[index]] =
        variable_type(source::parameters_in_signature(facts.variable_signatures[index]).at(0));
  }
  return instance;
}

VariableType SourceFile::variable_type(const source::Declared& element) const {
  return {source::sole_element_type(element, declarations_), element.pointers > 0 ? sizeof(void*) : 1,
          declarations_.members.contains(element.base)};
}

std::vector<source::Parameter> resolve_all(std::span<const source::Declared> parameters,
                                           const source::Aliases& aliases, bool is_from_compiler) {
  std::vector<source::Parameter> resolved;
  for (const source::Declared& parameter : parameters)
    resolved.push_back(source::resolve(parameter, aliases, is_from_compiler));
  return resolved;
}

void SourceFile::add_declaration(KernelInstance& instance,
                                 const source::KernelDeclaration* declaration) const {
  if (declaration == nullptr || declaration->parameters.size() != instance.parameters.size()) return;
  if (declaration->body > 0)
    instance.indices = source::find_indices(source::follow_arithmetic(preprocessed_, *declaration));
  instance.max_threads =
      std::min(instance.max_threads, declaration->max_threads.value_or(instance.max_threads));
  for (std::size_t index = 0; index < instance.parameters.size(); ++index)
    instance.parameters[index].text = declaration->parameters[index].text;
}

}  // namespace gpulab
