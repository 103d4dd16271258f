#include "device/code_cache.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "device/support.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t capacity = 20000;

std::string code_of(const std::string& source) { return source + std::string(900, '\0') + "\r\n" + source; }

// A compiler that has ended by the time that it is asked.
CodeCache::Compiler giving(std::function<std::string()> code) {
  struct Ended final : Compiling {
    std::function<std::string()> give;
    bool ends_within(std::chrono::milliseconds) override { return true; }
    std::string code() override { return give(); }
  };
  return [code] {
    auto ended = std::make_unique<Ended>();
    ended->give = code;
    return ended;
  };
}

class CodeCacheTest : public InScratchFolder {
 protected:
  // Each call is a new process's view of the folder. The code must be right either way.
  bool is_hit(const std::string& source) const {
    CodeCache cache(folder, capacity);
    bool compiled = false;
    const auto compile = [&] {
      compiled = true;
      return code_of(source);
    };
    EXPECT_EQ(cache.fetch({source, "options"}, giving(compile)), code_of(source));
    return !compiled;
  }

  fs::path entries() const { return folder / ("kernels-" + std::to_string(geteuid())); }
  fs::path only_entry() const { return *fs::directory_iterator(entries()); }

  std::size_t bytes_on_disk() const {
    std::size_t total = 0;
    for (const auto& entry : fs::directory_iterator(entries())) total += entry.file_size();
    return total;
  }
};

TEST_F(CodeCacheTest, KeepsCodeInAPrivateFolder) {
  EXPECT_FALSE(is_hit("a"));
  EXPECT_TRUE(is_hit("a"));
  EXPECT_FALSE(is_hit("b"));
  EXPECT_EQ(fs::status(entries()).permissions(), fs::perms::owner_all);
}

TEST_F(CodeCacheTest, TellsThePartsOfAKeyApart) {
  CodeCache cache(folder, capacity);
  EXPECT_EQ(cache.fetch({"ab", "c"}, giving([] { return "first"; })), "first");
  EXPECT_EQ(cache.fetch({"a", "bc"}, giving([] { return "second"; })), "second");
}

TEST_F(CodeCacheTest, ReadsAnEntryOfFormatOne) {
  write(entries() / "00174792a28861793e8ada6018355f8c",
        "gpulab code 1 015f14315b088a87ee9d983c76d27095\nsaved");
  fs::permissions(entries(), fs::perms::owner_all);
  EXPECT_EQ(CodeCache(folder, capacity).fetch({"source", "sm_90"}, giving([] { return "compiled"; })),
            "saved");
}

TEST_F(CodeCacheTest, ReplacesADamagedEntry) {
  const std::function<void(const fs::path&)> damages[] = {
      [](const fs::path& file) { fs::resize_file(file, 0); },
      [](const fs::path& file) { fs::resize_file(file, 20); },
      [](const fs::path& file) { fs::resize_file(file, fs::file_size(file) - 1); },
      [](const fs::path& file) { fs::resize_file(file, fs::file_size(file) + 1); },
      [](const fs::path& file) { std::fstream(file).seekp(500) << 'x'; },
  };
  is_hit("a");
  for (const auto& damage : damages) {
    damage(only_entry());
    EXPECT_FALSE(is_hit("a"));
    EXPECT_TRUE(is_hit("a"));
  }
}

TEST_F(CodeCacheTest, IgnoresAFolderThatOthersCanWrite) {
  is_hit("a");
  fs::permissions(entries(), fs::perms::all);
  EXPECT_FALSE(is_hit("a"));
}

TEST_F(CodeCacheTest, IgnoresALinkInPlaceOfItsFolder) {
  is_hit("a");
  fs::rename(entries(), folder / "elsewhere");
  fs::create_directory_symlink(folder / "elsewhere", entries());
  EXPECT_FALSE(is_hit("a"));
}

TEST_F(CodeCacheTest, IgnoresAFolderOfAnotherUser) {
  is_hit("a");
  if (chown(entries().c_str(), geteuid() + 1, getegid()) != 0)
    GTEST_SKIP() << "only root can give a folder away";
  EXPECT_FALSE(is_hit("a"));
}

TEST_F(CodeCacheTest, ReadsAFolderThatIsReadOnly) {
  // Root may write anywhere, so it plays somebody else.
  const uid_t usual = geteuid();
  constexpr uid_t nobody = 65534;
  fs::permissions(folder, fs::perms::all);
  if (usual == 0 && seteuid(nobody) != 0) GTEST_SKIP() << "root cannot play another user here";
  is_hit("a");
  fs::permissions(entries(), fs::perms::owner_write, fs::perm_options::remove);
  EXPECT_TRUE(is_hit("a"));
  EXPECT_FALSE(is_hit("b") || is_hit("b"));
  fs::permissions(entries(), fs::perms::owner_all);
  EXPECT_EQ(seteuid(usual), 0);
}

TEST_F(CodeCacheTest, WorksWhereNothingCanBeWritten) {
  is_hit("a");
  const fs::path entry = only_entry();
  fs::remove(entry);
  fs::create_directory(entry);
  EXPECT_FALSE(is_hit("a"));

  fs::remove_all(folder);
  write(folder, "a file where the folder should be");
  EXPECT_FALSE(is_hit("a"));
  EXPECT_FALSE(is_hit("a"));
}

TEST_F(CodeCacheTest, LeavesNothingBehindOnAFullDisk) {
  rlimit usual = {};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full = {100, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &full);
  const bool hit = is_hit("a") || is_hit("a");
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_FALSE(hit);
  EXPECT_TRUE(fs::is_empty(entries()));
}

TEST_F(CodeCacheTest, HandsOverAPrefetchedCompileEvenWithNoFolder) {
  CodeCache cache({}, capacity);
  const auto started = cache.prefetch({"a"}, giving([] { return "early"; }));
  EXPECT_FALSE(started.expired());
  EXPECT_EQ(cache.fetch({"a"}, giving([] { return "late"; })), "early");
  EXPECT_TRUE(started.expired());
}

TEST_F(CodeCacheTest, CompilesAgainAfterAPrefetchHasFailed) {
  CodeCache cache(folder, capacity);
  cache.prefetch({"a"}, giving([]() -> std::string { fail("device:compile", "killed"); }));
  EXPECT_EQ(cache.fetch({"a"}, giving([] { return "late"; })), "late");
  EXPECT_TRUE(cache.prefetch({"a"}, giving([] { return "needless"; })).expired());
}

TEST_F(CodeCacheTest, KeepsNothingOfAFailedCompile) {
  const auto broken = []() -> std::string { fail("device:compile", "broken"); };
  EXPECT_THROW(CodeCache(folder, capacity).fetch({"a", "options"}, giving(broken)), Error);
  EXPECT_FALSE(is_hit("a"));
}

TEST_F(CodeCacheTest, StaysUnderItsCapByDroppingTheLeastRecentlyUsed) {
  write(folder / "notes.txt", "the user's own file");
  is_hit("favourite");
  CodeCache cache(folder, capacity);
  for (int k = 0; k < 60; ++k) {
    for (const auto& entry : fs::directory_iterator(entries())) {
      fs::last_write_time(entry, entry.last_write_time() - std::chrono::minutes(1));
    }
    cache.fetch({std::to_string(k), "options"}, giving([&] { return code_of(std::to_string(k)); }));
    ASSERT_TRUE(is_hit("favourite"));
    ASSERT_LE(bytes_on_disk(), capacity);
  }
  EXPECT_TRUE(is_hit("55"));
  EXPECT_FALSE(is_hit("0"));
  EXPECT_TRUE(fs::exists(folder / "notes.txt"));
}

TEST_F(CodeCacheTest, ServesProcessesThatWriteAndEvictAtOnce) {
  std::array<pid_t, 8> children = {};
  for (pid_t& child : children) {
    child = fork();
    if (child != 0) continue;
    for (int k = 0; k < 150; ++k) is_hit(std::to_string(k * getpid() % 23));
    _exit(HasFailure() ? 1 : 0);
  }
  for (const pid_t child : children) {
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }
  EXPECT_LE(bytes_on_disk(), capacity);
}

}  // namespace
}  // namespace gpulab
