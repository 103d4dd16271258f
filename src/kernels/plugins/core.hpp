// A set of plug-ins with the named arrays that they share: a user's core, or all that gpulab.load has loaded.
#pragma once

#include <gpulab/abi.h>

#include <filesystem>
#include <list>
#include <span>

#include "device/loaded_library.hpp"
#include "kernels/plugins/named_arrays.hpp"

namespace gpulab {

class Core {
 public:
  explicit Core(std::string name) : name_(std::move(name)) {}
  Core(const Core&) = delete;
  ~Core();

  const std::string& name() const { return name_; }
  NamedArrays& named() { return named_; }

  // Functions whose code something else keeps loaded.
  void add(const gpulab_plugin& plugin);

  // Replaces what was loaded from that file before, unless it throws. Returns the names that it defines.
  std::vector<std::string> load(const std::filesystem::path& file);
  void unload(const std::filesystem::path& file);

  std::vector<std::string> function_names() const;
  std::vector<std::string> files() const;  // of the loaded plug-ins, newest first

  // Those of the plug-in loaded last that has the name. Empty if none has.
  SmallVector<const gpulab_function*> overloads(std::string_view function) const;

 private:
  struct Plugin {
    std::filesystem::path file;
    std::span<const gpulab_function> functions;
    LoadedLibrary library = {nullptr, nullptr};
  };

  bool drop(const std::filesystem::path& file);

  std::string name_;
  std::list<Plugin> plugins_;  // newest first
  NamedArrays named_;
};

// The one that gpulab.load adds to.
Core& session_core();

std::uint64_t open_core(std::string name, const gpulab_plugin& plugin);
void close_core(std::uint64_t number) noexcept;
Core& core_numbered(std::uint64_t number);

}  // namespace gpulab
