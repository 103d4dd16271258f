#include "kernels/launching/source_file.hpp"

#include <chrono>

#include "kernels/source/lexer.hpp"
#include "kernels/source/limits.hpp"
#include "kernels/source/preprocessor.hpp"
#include "toolchain/files.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

// Those of the compiler that will read the source, as far as sources test for them.
Words predefined_macros() {
  const DeviceProperties& card = device().properties();
  Words flags = {"-D__CUDACC__", "-D__cplusplus=201703L", "-D__CUDACC_VER_MAJOR__=13", "-D__LP64__"};
  if (card.kind == DeviceKind::cpu) {
    append(flags, {"-DGPULAB_CPU_DEVICE", "-D__CUDA_ARCH__=750"});
  } else {
    flags.push_back(fmt::format("-D__CUDA_ARCH__={}{}0", card.compute_major, card.compute_minor));
  }
  return flags;
}

// Two writes in quick succession can leave a file with the same times.
bool is_settled(const fs::path& file) {
  std::error_code problem;
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(file, problem);
  return !problem && std::chrono::abs(age) > std::chrono::seconds(2);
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
  read.watched_.push_back({fs::absolute(file), short_hash(text)});
  return read;
}

SourceFile SourceFile::of_text(std::string_view text, std::span<const std::string> options) {
  return {text, fs::absolute("kernel.cu"), options};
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
  for (const auto& [header, contents] : preprocessed.headers) {
    watched_.push_back({header, short_hash(contents)});
    source_.header_digest += header.string() + watched_.back().hash;
  }
  for (const auto& [name, header] : preprocessed.header_names) {
    const std::string& contents = preprocessed.headers.at(header);
    if (contents.starts_with(byte_order_mark))
      source_.cleaned_headers.push_back({name, header, source::with_plain_lines(contents)});
  }
}

bool SourceFile::has_changed() {
  for (Watched& watched : watched_) {
    const std::string stamp = quick_fingerprint(watched.file);
    if (stamp == watched.stamp) continue;
    // A file that has gone, as a temporary one does, leaves the kernel as it is.
    const bool was_settled = is_settled(watched.file);
    const std::optional<std::string> text = read_file(watched.file);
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

Instance SourceFile::compile(const std::string& name, const std::optional<std::string>& parameters,
                             bool is_for_nvrtc) const {
  UserSource job = source_;
  job.kernel = parameters ? fmt::format("static_cast<void (*)({})>(&{})", *parameters, name) : "&" + name;
  const std::shared_ptr<UserCode> code = compile_user_code(job, is_for_nvrtc);
  code->kernel().name = name;
  // A GPU's kernel knows from its compiled code.
  code->kernel().prints |= prints_ && device().properties().kind == DeviceKind::cpu;
  const CodeFacts& facts = code->facts();
  return {code, name, facts.symbol.empty() ? name : facts.symbol,
          resolve_all(source::parameters_in_signature(facts.signature), declarations_.aliases, true),
          facts.max_threads};
}

std::vector<source::Parameter> resolve_all(std::span<const source::Declared> parameters,
                                           const source::Aliases& aliases, bool is_from_compiler) {
  std::vector<source::Parameter> resolved;
  for (const source::Declared& parameter : parameters)
    resolved.push_back(source::resolve(parameter, aliases, is_from_compiler));
  return resolved;
}

void add_declaration(Instance& instance, const source::KernelDeclaration* declaration) {
  if (declaration == nullptr || declaration->parameters.size() != instance.parameters.size()) return;
  instance.has_branches = declaration->has_branches;
  instance.dimensions = declaration->dimensions;
  instance.max_threads =
      std::min(instance.max_threads, declaration->max_threads.value_or(instance.max_threads));
  for (std::size_t index = 0; index < instance.parameters.size(); ++index)
    instance.parameters[index].text = declaration->parameters[index].text;
}

}  // namespace gpulab
