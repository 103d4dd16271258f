#include "toolchain/process.hpp"

#include <algorithm>
#include <array>
#include <boost/nowide/convert.hpp>
#include <chrono>
#include <list>

#include "core/error.hpp"
#include "core/host.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/system.hpp"
#include "toolchain/windows/handle.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

using boost::nowide::widen;

constexpr DWORD interrupt_poll_ms = 50;
constexpr std::size_t longest_command = 32766;

struct IgnoringCase {
  bool operator()(const std::wstring& left, const std::wstring& right) const {
    return CompareStringOrdinal(left.c_str(), -1, right.c_str(), -1, TRUE) == CSTR_LESS_THAN;
  }
};

std::wstring environment_of(const Command& command) {
  std::map<std::wstring, std::wstring, IgnoringCase> entries;
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW);
  for (const wchar_t* next = own.get(); *next != L'\0'; next += wcslen(next) + 1) {
    const std::wstring entry = next;
    entries[entry.substr(0, entry.find(L'=', 1))] = entry;  // the name of a drive's folder starts with =
  }
  for (const auto& [name, value] : command.environment) entries[widen(name)] = widen(name + "=" + value);
  std::wstring block;
  for (const auto& [name, entry] : entries) block += entry + L'\0';
  return block;
}

// A running program, which ends with this object, as do the programs that it started.
class Child {
 public:
  Child(const Command& command, std::string_view input, std::size_t position)
      : index(position), name_(command.words.front()), seconds_(command.seconds) {
    const auto program = find_program(name_);
    if (!program) fail("toolchain:cannotRun", "cannot run {}: there is no such program", name_);
    std::wstring line = widen(windows_command_line(command.words));
    if (line.size() > longest_command) {
      fail("toolchain:cannotRun",
           "cannot run {}: its command has {} characters, and Windows allows {}. Gather objects into a "
           "library",
           name_, line.size(), longest_command);
    }
    // Files and not pipes: Visual C++ leaves servers running, which would hold a pipe open.
    const OwnedHandle source = temporary_file(input);
    output_ = temporary_file("");
    job_ = owned(CreateJobObjectW(nullptr, nullptr));
    require(job_ && limit_job(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE));

    STARTUPINFOW start = {};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = source.get();
    start.hStdOutput = start.hStdError = output_.get();
    PROCESS_INFORMATION started = {};
    require(CreateProcessW(program->c_str(), line.data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT,
                           environment_of(command).data(),
                           command.folder.empty() ? nullptr : command.folder.c_str(), &start, &started));
    process_ = owned(started.hProcess);
    AssignProcessToJobObject(job_.get(), process_.get());
    ResumeThread(owned(started.hThread).get());
    SetHandleInformation(output_.get(), HANDLE_FLAG_INHERIT, 0);
  }

  HANDLE process() const { return process_.get(); }

  bool is_late() const {
    return seconds_ > 0 &&
           std::chrono::steady_clock::now() - started_ > std::chrono::duration<double>(seconds_);
  }

  // Call once the program has ended or is late.
  ProcessResult finish() {
    DWORD status = 1;
    GetExitCodeProcess(process_.get(), &status);
    const bool has_ended = WaitForSingleObject(process_.get(), 0) == WAIT_OBJECT_0;
    if (has_ended) limit_job(0);  // other builds share those servers
    std::string output(GetFileSize(output_.get(), nullptr), '\0');
    DWORD count = 0;
    SetFilePointer(output_.get(), 0, nullptr, FILE_BEGIN);
    require(ReadFile(output_.get(), output.data(), static_cast<DWORD>(output.size()), &count, nullptr));
    return {static_cast<int>(status), output, !has_ended};
  }

  const std::size_t index;

 private:
  void require(bool succeeded) const {
    if (succeeded) return;
    const std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
    fail("toolchain:cannotRun", "cannot run {}: {}", name_, from_file_encoding(cause));
  }

  // It can be inherited, and goes when the last program closes it.
  OwnedHandle temporary_file(std::string_view contents) const {
    std::array<wchar_t, MAX_PATH> name = {};
    require(GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"gpu", 0, name.data()) != 0);
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};
    OwnedHandle file =
        owned(CreateFileW(name.data(), GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                          FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    DWORD count = 0;
    require(file &&
            WriteFile(file.get(), contents.data(), static_cast<DWORD>(contents.size()), &count, nullptr));
    SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
    return file;
  }

  bool limit_job(DWORD flags) const {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
    limits.BasicLimitInformation.LimitFlags = flags;
    return SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  }

  const std::string name_;
  const double seconds_;
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  OwnedHandle output_;
  OwnedHandle job_;
  OwnedHandle process_;
};

std::list<Child>::iterator wait_for_one(std::list<Child>& children) {
  std::vector<HANDLE> watched;
  for (const Child& child : children) watched.push_back(child.process());
  const auto count = static_cast<DWORD>(watched.size());
  while (true) {
    host().poll_interrupt();
    const DWORD ended =
        WaitForMultipleObjects(count, watched.data(), FALSE, interrupt_poll_ms) - WAIT_OBJECT_0;
    if (ended < count) return std::next(children.begin(), ended);
    if (const auto late = std::ranges::find_if(children, &Child::is_late); late != children.end())
      return late;
  }
}

}  // namespace

ProcessResult run_process(const Command& command, std::string_view input) {
  std::list<Child> children;
  children.emplace_back(command, input, 0);
  return wait_for_one(children)->finish();
}

void run_processes(std::span<const Command> commands, std::size_t at_once,
                   const std::function<void(std::size_t, const ProcessResult&)>& finished) {
  at_once = std::clamp<std::size_t>(at_once, 1, MAXIMUM_WAIT_OBJECTS);
  std::list<Child> children;
  for (std::size_t next = 0; next < commands.size() || !children.empty();) {
    if (next < commands.size() && children.size() < at_once) {
      children.emplace_back(commands[next], "", next);
      ++next;
    } else {
      const auto ended = wait_for_one(children);
      finished(ended->index, ended->finish());
      children.erase(ended);
    }
  }
}

}  // namespace gpulab
