#include "toolchain/cards.hpp"

#include <array>
#include <fstream>
#include <set>
#include <sstream>

#include "core/error.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/process.hpp"
#include "toolchain/system.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

constexpr int compute_major_attribute = 75;
constexpr int compute_minor_attribute = 76;
constexpr int no_device_status = 100;

// Returns the driver's status, which is 0 for success.
template <class... Arguments>
int call(const char* name, Arguments... arguments) {
  auto* function = reinterpret_cast<int (*)(Arguments...)>(driver_function(name));
  return function == nullptr ? -1 : function(arguments...);
}

// Everything that decides which cards a process sees, read without starting the driver.
std::string circumstances() {
  std::ostringstream text;
  for (const char* file :
       {"/proc/sys/kernel/random/boot_id", "/proc/driver/nvidia/version", "/proc/self/cgroup"}) {
    std::string line;
    std::getline(std::ifstream(file), line);
    text << line << '\n';
  }
  for (const char* name : {"CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "LD_LIBRARY_PATH"}) {
    text << exact_environment_variable(name).value_or("unset") << '\n';
  }
  std::set<std::filesystem::path> nodes;
  std::error_code ignored;
  for (const auto& node : std::filesystem::directory_iterator("/dev", ignored)) {
    if (node.path().filename().string().starts_with("nvidia")) nodes.insert(node.path());
  }
  for (const auto& node : nodes) text << node;
  return text.str();
}

std::string ask_for_report() {
  return from_console_encoding(
      run_process({{(installation_root() / "bin/gpulab").string(), "cards"}}).output);
}

Cards read_report(const std::string& report) {
  Cards cards = {.driver_version = 0, .present = {}, .why_none = "NVIDIA's driver did not answer"};
  std::istringstream lines(report);
  for (std::string kind, rest; lines >> kind >> std::ws && std::getline(lines, rest);) {
    if (kind == "driver") cards.driver_version = std::stoi(rest);
    if (kind == "card") cards.present.push_back({std::stoi(rest), rest.substr(rest.find(' ') + 1)});
    if (kind == "none") cards.why_none = rest;
  }
  return cards;
}

}  // namespace

std::string describe_cards() {
  if (driver_function("cuInit") == nullptr) return "none NVIDIA's driver is not installed\n";
  int version = 0;
  int count = 0;
  call("cuDriverGetVersion", &version);
  std::string text = fmt::format("driver {}\n", version);
  int status = call("cuInit", 0U);
  if (status == 0) status = call("cuDeviceGetCount", &count);
  if (status != 0 && status != no_device_status) {
    return text + fmt::format("none NVIDIA's driver does not start (CUDA error {})\n", status);
  }
  for (int index = 0; index < count; ++index) {
    int card = 0;
    int major = 0;
    int minor = 0;
    std::array<char, 256> name = {};
    call("cuDeviceGet", &card, index);
    call("cuDeviceGetAttribute", &major, compute_major_attribute, card);
    call("cuDeviceGetAttribute", &minor, compute_minor_attribute, card);
    call("cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), card);
    text += fmt::format("card {} {}\n", 10 * major + minor, name.data());
  }
  return count > 0 ? text : text + "none NVIDIA's driver sees no card\n";
}

Cards ask_for_cards() { return read_report(ask_for_report()); }

Cards find_cards() {
  if (this_platform == Platform::windows) return ask_for_cards();  // it has no such files to tell of a change
  std::string report;
  const std::string kept = remembered("cards\n" + circumstances(), [&] {
    report = ask_for_report();
    return contains(report, "\ncard ") ? report : "";
  });
  return read_report(kept.empty() ? report : kept);
}

}  // namespace gpulab
