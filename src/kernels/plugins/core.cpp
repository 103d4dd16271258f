#include "kernels/plugins/core.hpp"

#include <dlfcn.h>
#include <elf.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <set>

#include "core/error.hpp"
#include "device/device.hpp"
#include "kernels/abi/values.hpp"
#include "toolchain/cuda_source/lexer.hpp"
#include "toolchain/files.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t oldest_abi_version = 2;
constexpr std::size_t longest_name = 63;  // MATLAB's namelengthmax

// The loader crashes on a file that was cut short, as one is while it is being copied.
bool is_whole_library(std::string_view bytes) {
  Elf64_Ehdr header{};
  if (bytes.size() < sizeof header || !bytes.starts_with(ELFMAG)) return false;
  std::memcpy(&header, bytes.data(), sizeof header);
  return header.e_shoff <= bytes.size() &&
         std::size_t{header.e_shnum} * header.e_shentsize <= bytes.size() - header.e_shoff;
}

// A private copy lets the file be rebuilt or overwritten, and is never mistaken for the build before it.
LoadedLibrary open_library(const fs::path& file) {
  const std::optional<std::string> bytes = read_file(file);
  if (!bytes) fail("plugin:missingFile", "cannot read {}", file.string());
  if (!is_whole_library(*bytes)) {
    fail("plugin:notAPlugin", "{} is not a shared library, or not all of one. Build one with mexcuda -shared",
         file.string());
  }
  if (LoadedLibrary copy = load_copy(*bytes)) return copy;
  // It may need a library that it finds only beside itself.
  LoadedLibrary original(dlopen(new_spelling(file).c_str(), RTLD_NOW | RTLD_LOCAL), dlclose);
  if (original == nullptr) fail("plugin:cannotLoad", "cannot load {}: {}", file.string(), dlerror());
  return original;
}

std::span<const gpulab_function> checked_functions(const gpulab_plugin& plugin, std::string_view origin) {
  if (plugin.version < oldest_abi_version || plugin.version > GPULAB_ABI_VERSION) {
    fail("plugin:version",
         "{} was built for version {} of gpulab's ABI, and this gpulab loads versions {} to {}. Build it "
         "again",
         origin, plugin.version, oldest_abi_version, GPULAB_ABI_VERSION);
  }
  require_device(plugin.device);
  const std::span functions(plugin.functions, plugin.function_count);
  for (const gpulab_function& function : functions) {
    const std::string_view name = function.name == nullptr ? "" : function.name;
    const auto is_allowed = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '_'); };
    if (!source::is_identifier(name) || name[0] == '_' || name.size() > longest_name ||
        !std::ranges::all_of(name, is_allowed)) {
      fail("plugin:badName",
           "{} has a function named '{}'. A name is a letter and up to {} more letters, "
           "digits or underscores",
           origin, name, longest_name - 1);
    }
  }
  return functions;
}

void add_names(std::span<const gpulab_function> functions, std::set<std::string>& names) {
  for (const gpulab_function& function : functions) names.insert(function.name);
}

// Unloading a library unloads its kernels, which may still be running. A lost device is reported elsewhere.
void finish_device_work() noexcept {
  try {
    if (has_device_started()) device().synchronize();
  } catch (...) {
    return;
  }
}

// Never destroyed: a core closes as late as the process's exit.
std::map<std::uint64_t, Core>& cores() {
  static auto* const open = new std::map<std::uint64_t, Core>;
  return *open;
}

}  // namespace

Core::~Core() { finish_device_work(); }

void Core::add(const gpulab_plugin& plugin) { plugins_.push_front({{}, checked_functions(plugin, name_)}); }

std::vector<std::string> Core::load(const fs::path& given) {
  const fs::path file = fs::absolute(given).lexically_normal();
  LoadedLibrary library = open_library(file);
  const auto get_plugin =
      reinterpret_cast<decltype(&gpulab_get_plugin)>(dlsym(library.get(), "gpulab_get_plugin"));
  if (get_plugin == nullptr) {
    fail("plugin:notAPlugin",
         "{} is no plug-in: it lacks gpulab_get_plugin. Include <gpulab/sdk.hpp>, and build with mexcuda "
         "-shared",
         file.string());
  }
  gpulab_plugin plugin{};
  get_plugin(gpulab_get_api(GPULAB_ABI_VERSION), &plugin);
  const std::span<const gpulab_function> functions = checked_functions(plugin, file.string());
  drop(file);
  plugins_.push_front({file, functions, std::move(library)});
  std::set<std::string> names;
  add_names(functions, names);
  return {names.begin(), names.end()};
}

bool Core::drop(const fs::path& file) {
  finish_device_work();
  return plugins_.remove_if([&](const Plugin& plugin) { return plugin.file == file; }) > 0;
}

void Core::unload(const fs::path& given) {
  if (drop(fs::absolute(given).lexically_normal())) return;
  fail("plugin:notLoaded", "{} is not loaded. The plug-ins are: {}", given.string(), list_of(files()));
}

std::vector<std::string> Core::files() const {
  std::vector<std::string> names;
  for (const Plugin& plugin : plugins_) {
    if (!plugin.file.empty()) names.push_back(plugin.file);
  }
  return names;
}

std::vector<std::string> Core::function_names() const {
  std::set<std::string> names;
  for (const Plugin& plugin : plugins_) add_names(plugin.functions, names);
  return {names.begin(), names.end()};
}

SmallVector<const gpulab_function*> Core::overloads(std::string_view function) const {
  SmallVector<const gpulab_function*> found;
  for (auto plugin = plugins_.begin(); plugin != plugins_.end() && found.empty(); ++plugin) {
    for (const gpulab_function& candidate : plugin->functions) {
      if (candidate.name == function) found.push_back(&candidate);
    }
  }
  return found;
}

Core& session_core() {
  static auto* const core = new Core("gpulab.load");
  return *core;
}

std::uint64_t open_core(std::string name, const gpulab_plugin& plugin) {
  static std::uint64_t last = 0;
  checked_functions(plugin, name);
  cores().try_emplace(++last, std::move(name)).first->second.add(plugin);
  return last;
}

void close_core(std::uint64_t number) noexcept { cores().erase(number); }

Core& core_numbered(std::uint64_t number) {
  const auto found = cores().find(number);
  if (found == cores().end()) fail("plugin:notLoaded", "this core has been cleared");
  return found->second;
}

}  // namespace gpulab
