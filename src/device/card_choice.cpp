#include "device/card_choice.hpp"

#include <fcntl.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "device/cuda/cuda.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

// Slurm's comes last: ranks that mpirun starts inside an allocation all inherit that of its daemon.
constexpr std::array rank_variables = {"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK",
                                       "MPI_LOCALRANKID", "SLURM_LOCALID"};

std::optional<int> local_rank() {
  for (const char* name : rank_variables) {
    const std::string text = environment_variable(name);
    if (text.empty()) continue;
    int rank = -1;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, rank).ptr != end || rank < 0) {
      fail("device:badSetting", "{} must be a whole number, the process's rank on its machine; got '{}'",
           name, text);
    }
    return rank;
  }
  return std::nullopt;
}

// The parallel package sets no variable, so only the command line tells.
bool is_parcellfun_worker() {
  std::string words;
  std::getline(std::ifstream("/proc/self/cmdline"), words);
  return contains(words, "__rfeval_slave__(");
}

// Workers start together, before any has memory on a card, so the driver cannot tell them of each other.
// Instead each locks one byte of an empty file, within its card's range. Such a lock ends with its
// process, however that ends. Where there can be no locks, every card seems to have no users.
class Claims {
 public:
  Claims() {
    std::error_code ignored;
    std::filesystem::create_directories(cache_folder(), ignored);
    const std::filesystem::path file = cache_folder() / fmt::format("cards-1-{}", geteuid());
    descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
  }

  // Holds up other processes' turns until the next claim.
  void take_turn() const { apply(F_SETLKW, F_WRLCK, 0, 1); }

  int users_of(const std::string& uuid) const { return locks_in(range_of(uuid), range_of(uuid) + range); }

  void claim(const std::string& uuid) const {
    apply(F_SETLK, F_UNLCK, range, to_the_end);
    apply(F_SETLK, F_RDLCK, range_of(uuid) + getpid(), 1);
    apply(F_SETLK, F_UNLCK, 0, 1);
  }

 private:
  static constexpr off_t range = off_t{1} << 22;  // Linux's process ids are below this
  static constexpr off_t to_the_end = 0;

  static off_t range_of(const std::string& uuid) {
    return (off_t{XXH32(uuid.data(), uuid.size(), 0)} + 1) * range;
  }

  std::optional<struct flock> apply(int command, short type, off_t start, off_t length) const {
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length, .l_pid = 0};
    return fcntl(descriptor_, command, &lock) == 0 ? std::optional(lock) : std::nullopt;
  }

  // Each question finds one of the locks, and not always the first.
  int locks_in(off_t start, off_t end) const {
    const auto found = start < end ? apply(F_GETLK, F_WRLCK, start, end - start) : std::nullopt;
    if (!found || found->l_type == F_UNLCK || found->l_len != 1) return 0;
    return locks_in(start, found->l_start) + 1 + locks_in(found->l_start + 1, end);
  }

  int descriptor_ = -1;  // never closed, since that would end the claim
};

const Claims& claims() {
  static const Claims file;
  return file;
}

// Of the cards with the fewest of this user's processes, the one with the most free memory.
int claim_least_used(int cards) {
  struct Candidate {
    std::string uuid;
    std::size_t free_bytes;
    int users = 0;
  };
  std::vector<Candidate> candidates;
  for (int index = 0; index < cards; ++index) {
    const std::string uuid = cuda::uuid_of(index);
    candidates.push_back({uuid, cuda::free_bytes_on(uuid).value_or(0)});
  }
  claims().take_turn();
  for (Candidate& card : candidates) card.users = claims().users_of(card.uuid);
  const auto best = std::ranges::max_element(
      candidates, {}, [](const Candidate& card) { return std::pair(-card.users, card.free_bytes); });
  claims().claim(best->uuid);
  return static_cast<int>(best - candidates.begin());
}

}  // namespace

// A batch script has a rank too, which all its workers inherit, so being a worker comes first.
int choose_card(int cards) {
  return is_parcellfun_worker() ? claim_least_used(cards) : local_rank().value_or(0) % cards;
}

void claim_card(int index) { claims().claim(cuda::uuid_of(index)); }

}  // namespace gpulab
