// A user's CUDA source as it was when it was read: what it declares, and whether it has changed since.
#pragma once

#include <filesystem>
#include <span>

#include "kernels/declarations/declarations.hpp"
#include "kernels/launching/kernel_instance.hpp"

namespace gpulab {

// Throws if it is missing, or is longer than `limit`.
std::string read_code(const std::filesystem::path& file, std::size_t limit);

class SourceFile {
 public:
  // `options` are the compiler's flags, each one word.
  static SourceFile of_file(const std::filesystem::path& file, std::span<const std::string> options = {});
  static SourceFile of_text(std::string_view text, const std::filesystem::path& folder,
                            std::span<const std::string> options);

  const source::Declarations& declarations() const { return declarations_; }
  std::string name() const { return source_.file.filename(); }

  // Whether the file or one of its headers now has other contents.
  bool has_changed();

  // The declaration that a name such as ns::scale<float> belongs to, unless there are several or none.
  const source::KernelDeclaration* find(std::string_view name) const;

  // `parameters` tells overloads apart. The instance has the types that the compiler found, and no names.
  KernelInstance compile(const std::string& name, const std::optional<std::string>& parameters,
                         bool is_for_nvrtc);

  // Gives the parameters their names and spelling from the source, and notes what else that says.
  void add_declaration(KernelInstance& instance, const source::KernelDeclaration* declaration) const;

  VariableType variable_type(const source::Declared& element) const;

 private:
  struct Watched {
    std::string hash;        // empty if there is no such file
    std::string stamp = {};  // empty until the file is old enough for its times to be trusted
  };

  SourceFile(std::string_view text, std::filesystem::path file, std::span<const std::string> options);

  void watch(const std::filesystem::path& file);

  UserSource source_;
  std::string preprocessed_;
  bool prints_ = false;
  source::Declarations declarations_;
  std::map<std::filesystem::path, Watched> watched_;
};

std::vector<source::Parameter> resolve_all(std::span<const source::Declared> parameters,
                                           const source::Aliases& aliases, bool is_from_compiler);

}  // namespace gpulab
