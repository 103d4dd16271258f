#include "toolchain/cuda_source/preprocessor.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "toolchain/cuda_source/condition.hpp"
#include "toolchain/cuda_source/includes.hpp"
#include "toolchain/cuda_source/lexer.hpp"
#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/macros.hpp"
#include "toolchain/files.hpp"

namespace gpulab::source {
namespace {

namespace fs = std::filesystem;

struct Branch {
  bool is_active = true;
  bool is_settled = true;  // no later branch of this #if can be taken
};

class Preprocessor {
 public:
  explicit Preprocessor(std::span<const std::string> flags) {
    for (const std::string& flag : flags) {
      std::string value = flag.substr(2);
      if (flag.starts_with("-I")) folders_.emplace_back(value);
      if (flag.starts_with("-U")) macros_.undefine(value);
      if (!flag.starts_with("-D")) continue;
      if (value.find('=') == std::string::npos) value += "=1";
      value[value.find('=')] = ' ';
      for_each_line(value, [&](const std::string& /*directive*/, const Tokens& line) {
        macros_.define(line);
        names_.add_definition(line);
      });
    }
  }

  Preprocessed run(std::string_view text, const fs::path& folder) {
    main_folder_ = folder;
    read(text, folder / "", true, 0);
    // The compiler knows more macros than these, so it may take other branches and name other headers.
    for (std::size_t known = 0;
         !computed_.empty() && std::exchange(known, result_.headers.size() + 1) <= result_.headers.size();) {
      for (const auto& [line, includer] : std::vector(computed_)) {
        for (const std::string& written : names_.spellings_of(line)) open(written, includer, false, 1);
      }
    }
    return std::move(result_);
  }

 private:
  // A file that is not active is read only for the headers that it names.
  void read(std::string_view text, const fs::path& file, bool is_active, std::size_t depth) {
    require_within(depth, max_nesting, "headers inside one another");
    require_within(bytes_read_ += text.size() + 1, max_source_bytes, "bytes, counting its headers");
    require_text(text);
    std::vector<Branch> branches = {{is_active}};
    for_each_line(text, [&](const std::string& directive, const Tokens& line) {
      if (directive.empty() && branches.back().is_active)
        pending_.insert(pending_.end(), line.begin(), line.end());
      for (const Tokens& operand : header_operands(directive, line))
        include(operand, file, branches.back().is_active && directive == "include", depth);
      if (directive == "define") names_.add_definition(line);
      if (choose_branch(directive, line, branches) || !branches.back().is_active || line.empty()) return;
      if (directive == "define" || directive == "undef") flush();
      if (directive == "define") macros_.define(line);
      if (directive == "undef") macros_.undefine(line[0].text);
      if (directive == "pragma" && line[0].text == "once") read_once_.insert(file);
    });
    if (is_active) flush();
  }

  void flush() {
    Tokens tokens = macros_.expand(std::exchange(pending_, {}));
    // Whatever reads the text must see the same tokens, so none may open a directive or stay open itself.
    for (Token& token : tokens) {
      if (token.text.find_first_of("\"'#") != std::string::npos && !is_literal(token.text)) token.text = "0";
    }
    result_.text += spell(tokens) + '\n';
  }

  static bool is_literal(std::string_view token) {
    return token == "\"C\"" || token == "\"C++\"" ||
           (token.size() == 3 && token[0] == '\'' && token[1] != '\\' && token[2] == '\'');
  }

  // False for a directive that has nothing to do with branches.
  bool choose_branch(std::string_view directive, const Tokens& line, std::vector<Branch>& branches) {
    if (directive == "if" || directive == "ifdef" || directive == "ifndef") {
      require_within(branches.size(), max_nesting, "conditions inside one another");
      branches.push_back({false, !branches.back().is_active});
    } else if (branches.size() == 1 || !(directive.starts_with("el") || directive == "endif")) {
      return false;
    }
    if (directive == "endif") {
      branches.pop_back();
      return true;
    }
    Branch& branch = branches.back();
    branch.is_active = !branch.is_settled && holds(directive, line);
    branch.is_settled |= branch.is_active;
    return true;
  }

  bool holds(std::string_view directive, const Tokens& line) {
    if (directive == "else") return true;
    if (directive.ends_with("def"))
      return !line.empty() && macros_.has(line[0].text) != directive.ends_with("ndef");
    Tokens answered;
    for (std::size_t at = 0; at < line.size(); ++at) {
      if (line[at].text != "defined" || at + 1 == line.size()) {
        answered.push_back(line[at]);
        continue;
      }
      const bool is_bracketed = line[at + 1].text == "(" && at + 2 < line.size();
      answered.push_back({macros_.has(line[at + (is_bracketed ? 2 : 1)].text) ? "1" : "0"});
      at += is_bracketed ? 3 : 1;
    }
    return evaluate_condition(spell(macros_.expand(std::move(answered)))).value_or(0) != 0;
  }

  void include(Tokens line, const fs::path& includer, bool is_active, std::size_t depth) {
    if (!line.empty() && is_identifier(line[0].text)) {
      computed_.emplace_back(line, includer);
      if (!is_active) return;
      line = macros_.expand(std::move(line));
    }
    open(header_spelling(std::move(line)), includer, is_active, depth);
  }

  // Compilers differ in where they look first, so every file of that name counts.
  void open(const std::string& written, const fs::path& includer, bool is_active, std::size_t depth) {
    if (written.empty()) return;
    const std::string name = written.substr(1, written.size() - 2);
    std::vector<fs::path> folders = folders_;
    if (written[0] == '"') folders.insert(folders.begin(), includer.parent_path());
    folders.push_back(main_folder_);
    bool is_found = false;
    for (const fs::path& folder : folders) {
      std::error_code problem;
      const fs::path file = fs::canonical(folder / name, problem);
      result_.places.insert(folder / name);
      if (problem || !fs::is_regular_file(file, problem)) continue;
      result_.header_names.emplace(name, file);
      read_header(file, is_active && !is_found, depth + 1);
      is_found = true;
    }
    if (!is_found) result_.other_names.insert(name);
  }

  void read_header(const fs::path& file, bool is_active, std::size_t depth) {
    const auto [header, is_new] = result_.headers.try_emplace(file);
    if (is_new) {
      std::error_code ignored;
      require_within(fs::file_size(file, ignored), max_source_bytes, "bytes, counting its headers");
      header->second = read_file(file).value_or("");
    }
    if (is_new || (is_active && !read_once_.contains(file))) read(header->second, file, is_active, depth);
  }

  Macros macros_;
  HeaderNames names_;
  std::vector<std::pair<Tokens, fs::path>> computed_;  // each #include of a macro, and its file
  fs::path main_folder_;
  std::vector<fs::path> folders_;
  std::set<fs::path> read_once_;
  Tokens pending_;  // read since the macros last changed
  std::size_t bytes_read_ = 0;
  Preprocessed result_;
};

}  // namespace

Preprocessed preprocess(std::string_view text, const fs::path& folder, std::span<const std::string> flags) {
  return Preprocessor(flags).run(text, folder);
}

}  // namespace gpulab::source
