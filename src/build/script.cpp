#include "build/script.hpp"

#include "core/error.hpp"
#include "toolchain/command_line.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

// Text that a batch file takes as it is, outside quotes.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (contains("&|<>^\"", std::string(1, c))) result += '^';
    if (c == '%') result += '%';
    result += c;
  }
  return result;
}

// cmd's own commands take a slash for an option.
std::string batch_path(const fs::path& file) {
  return batch_text({fs::path(file).make_preferred().string()});
}

std::string batch_folder(const fs::path& folder) {
  return folder.empty() ? "" : fmt::format("if not exist {0} mkdir {0}\n", batch_path(folder));
}

std::string batch_preparation(const Plan& plan) {
  std::string script = "chcp 65001 >nul\n" + batch_folder(plan.work_folder);
  for (const auto& [name, value] : plan.environment)
    script += fmt::format("set {}={}\n", name, escaped(value));
  for (const auto& [file, text] : plan.generated) {
    if (file.parent_path() != plan.work_folder) script += batch_folder(file.parent_path());
    const char* redirection = ">";
    for (const std::string& line : split_at(text, "\n")) {
      script += fmt::format("{}{} echo {}\n", redirection, batch_path(file), escaped(line));
      redirection = ">>";
    }
  }
  return script;
}

}  // namespace

std::string command_script(const Words& command, Platform platform) {
  return (platform == Platform::windows ? batch_text(command) : shell_text(command)) + "\n";
}

std::string comment_script(std::string_view text, Platform platform) {
  return fmt::format("{} {}\n", platform == Platform::windows ? "rem" : "#", text);
}

std::string preparation_script(const Plan& plan) {
  if (plan.platform == Platform::windows) return batch_preparation(plan);
  std::string script = command_script({"mkdir", "-p", plan.work_folder.string()}, plan.platform);
  for (const auto& [file, text] : plan.generated) {
    if (file.parent_path() != plan.work_folder)
      script += command_script({"mkdir", "-p", file.parent_path().string()}, plan.platform);
    script += fmt::format("printf '%s\\n' {} > {}", shell_text(split_at(text, "\n")),
                          command_script({file.string()}, plan.platform));
    if (text.starts_with("#!")) script += command_script({"chmod", "u+x", file.string()}, plan.platform);
  }
  return script;
}

std::string delivery_script(const Delivery& delivery, Platform platform) {
  if (platform == Platform::posix) {
    return command_script({"install", "-D", delivery.from.string(), delivery.to.string()}, platform);
  }
  return batch_folder(delivery.to.parent_path()) +
         fmt::format("copy /y {} {}\n", batch_path(delivery.from), batch_path(delivery.to));
}

std::string plan_as_script(const Plan& plan) {
  std::string script = preparation_script(plan);
  for (const Stage& stage : plan.stages) {
    for (const Step& step : stage) script += command_script(step.command, plan.platform);
  }
  for (const Delivery& delivery : plan.deliveries) script += delivery_script(delivery, plan.platform);
  return script;
}

}  // namespace gpulab::build
