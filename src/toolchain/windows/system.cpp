#include "toolchain/system.hpp"

#include <shlwapi.h>

#include <algorithm>
#include <boost/nowide/convert.hpp>
#include <chrono>

#include "core/error.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/windows/handle.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;
using boost::nowide::narrow;
using boost::nowide::widen;

// Calls a function that fills a buffer and returns the length, which is 0 after a failure.
template <class Fill>
std::wstring text_from(Fill fill) {
  constexpr DWORD longest = 32768;  // of a path, and of a variable
  std::wstring text(longest, L'\0');
  text.resize(fill(text.data(), longest));
  return text;
}

std::optional<BY_HANDLE_FILE_INFORMATION> information(const fs::path& file) {
  const OwnedHandle handle =
      owned(CreateFileW(file.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                        OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  BY_HANDLE_FILE_INFORMATION found = {};
  return handle && GetFileInformationByHandle(handle.get(), &found) ? std::optional(found) : std::nullopt;
}

std::int64_t joined(DWORD high, DWORD low) { return std::int64_t{high} << 32 | low; }

std::string decoded(std::string text, UINT code_page) {
  const int size = static_cast<int>(text.size());
  if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text.data(), size, nullptr, 0) > 0) return text;
  std::wstring wide(size, L'\0');
  wide.resize(MultiByteToWideChar(code_page, 0, text.data(), size, wide.data(), size));
  return narrow(wide);
}

}  // namespace

std::optional<std::string> exact_environment_variable(const char* name) {
  const wchar_t* value = _wgetenv(widen(name).c_str());
  return value == nullptr ? std::nullopt : std::optional(narrow(value));
}

fs::path own_binary() {
  return text_from([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

std::optional<fs::path> as_program(const fs::path& file) {
  fs::path program = file;
  if (_wcsicmp(file.extension().c_str(), L".exe") != 0) program += ".exe";
  std::error_code ignored;
  return fs::is_regular_file(program, ignored) ? std::optional(program.make_preferred()) : std::nullopt;
}

void* driver_function(const char* name) {
  const HMODULE driver = LoadLibraryExW(L"nvcuda.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  return driver == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(driver, name));
}

int process_number() { return static_cast<int>(GetCurrentProcessId()); }

std::size_t usable_cores() { return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); }

// As in cmd, only the last part of the pattern has wildcards.
std::vector<std::string> matching_files(const std::string& pattern) {
  const fs::path folder = fs::path(pattern).parent_path();
  const fs::path wanted = fs::path(pattern).filename();
  std::vector<std::string> files;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const fs::path name = entry.path().filename();
    if (PathMatchSpecW(name.c_str(), wanted.c_str())) files.push_back((folder / name).string());
  }
  std::ranges::sort(files);
  return files.empty() ? std::vector{pattern} : files;
}

std::optional<std::string> identity_and_times(const fs::path& file) {
  const auto found = information(file);
  if (!found) return std::nullopt;
  return fmt::format("{} {} {}", joined(found->nFileIndexHigh, found->nFileIndexLow),
                     joined(found->nFileSizeHigh, found->nFileSizeLow),
                     joined(found->ftLastWriteTime.dwHighDateTime, found->ftLastWriteTime.dwLowDateTime));
}

// MinGW's last_write_time drops the fraction of a second.
fs::file_time_type modification_time(const fs::path& file) {
  using namespace std::chrono;
  const auto found = information(file);
  if (!found) return fs::file_time_type::min();
  const duration<std::int64_t, std::ratio<1, 10'000'000>> since_1601(
      joined(found->ftLastWriteTime.dwHighDateTime, found->ftLastWriteTime.dwLowDateTime));
  return file_clock::from_sys(sys_days(year(1601) / January / 1) + since_1601);
}

fs::path default_cache_folder() {
  const fs::path base = environment_variable("LOCALAPPDATA");
  return (base.empty() ? fs::temp_directory_path() : base) / "gpulab";
}

fs::path short_name(const fs::path& file) {
  const std::wstring name =
      text_from([&](wchar_t* text, DWORD size) { return GetShortPathNameW(file.c_str(), text, size); });
  return name.empty() ? file : fs::path(name);
}

fs::path plainly_named_folder(const fs::path& folder) {
  fs::create_directories(folder);
  const fs::path plain = short_name(folder);
  if (plain.string().find_first_of(",%") == std::string::npos) return plain;
  fail("build:cannotWrite", "nvcc cannot work in {}. Name a folder with no comma or % in GPULAB_CACHE",
       folder.string());
}

std::string from_file_encoding(std::string text) { return decoded(std::move(text), CP_ACP); }

std::string from_console_encoding(std::string text) {
  std::erase(text, '\r');
  return decoded(std::move(text), CP_OEMCP);
}

// A mutex, unlike a locked file, does not keep its folder from being removed.
FolderLock::FolderLock(const fs::path& folder)
    : handle_(reinterpret_cast<std::intptr_t>(
          CreateMutexA(nullptr, FALSE, ("Global\\gpulab-" + short_hash(folder.string())).c_str()))) {}

FolderLock::~FolderLock() {
  const OwnedHandle mutex = owned(reinterpret_cast<HANDLE>(handle_));
  ReleaseMutex(mutex.get());
}

bool FolderLock::try_lock() {
  return WaitForSingleObject(reinterpret_cast<HANDLE>(handle_), 0) != WAIT_TIMEOUT;
}

}  // namespace gpulab
