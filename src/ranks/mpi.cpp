#include "ranks/mpi.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "core/error.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/words.hpp"

namespace gpulab::ranks {
namespace {

namespace fs = std::filesystem;

// Larger than either library's MPI_Status.
struct alignas(8) MpiStatus {
  std::array<int, 8> fields = {};
};

// The library that is beside the mpirun on PATH comes before the system's.
SharedLibrary load_mpi(const Launcher& launcher) {
  if (const std::string file = environment_variable("GPULAB_MPI"); !file.empty()) return {file, "GPULAB_MPI"};
  Words names = {"libmpi.so.40", "libmpi.so.12", "libmpich.so.12"};
  if (launcher.suits_mpich) std::ranges::rotate(names, names.begin() + 1);
  std::vector<fs::path> folders;
  if (const auto program = find_program("mpirun")) {
    const fs::path root = fs::weakly_canonical(*program).parent_path().parent_path();
    folders = {root / "lib", root / "lib64"};
  }
  folders.emplace_back();
  for (const std::string& name : names) {
    for (const fs::path& folder : folders) {
      try {
        return {folder / name, "MPI"};
      } catch (const Error&) {
        continue;
      }
    }
  }
  fail("device:missingLibrary",
       "this process was started by {}, but neither Open MPI's libmpi.so.40 nor MPICH's libmpi.so.12 loads. "
       "Set GPULAB_MPI to the library's file",
       launcher.name);
}

std::string version_of_mpi(const SharedLibrary& library) {
  std::string text(std::size_t{1} << 16, '\0');
  int length = 0;
  library.find<int (*)(char*, int*)>("MPI_Get_library_version")(text.data(), &length);
  text.resize(text.find_first_of(std::string_view(",\n\0", 3)));
  std::string tidy;
  for (const std::string& word : split_at(text, " \t")) tidy += (tidy.empty() ? "" : " ") + word;
  return tidy;
}

bool has_symbol(const SharedLibrary& library, const char* name) try {
  return library.find<void*>(name) != nullptr;
} catch (const Error&) {
  return false;
}

bool has_standard_abi(const SharedLibrary& library) {
  int major = -1;
  int minor = -1;
  constexpr const char* ask = "MPI_Abi_get_version";
  if (has_symbol(library, ask)) library.find<int (*)(int*, int*)>(ask)(&major, &minor);
  return major > 0;
}

// MPI's shared memory is a file here. If that lacks room, Open MPI hangs or a later write kills the process.
// Half is left for MPI's own needs.
bool has_room_to_share(std::size_t bytes) {
  std::error_code problem;
  const fs::space_info space = fs::space("/dev/shm", problem);
  return !problem && bytes <= space.available / 2;
}

}  // namespace

Mpi::Constants Mpi::find_constants() const {
  const auto at = [&](const char* name) { return reinterpret_cast<Handle>(library_.find<void*>(name)); };
  if (has_symbol(library_, "ompi_mpi_comm_world")) {
    return {.world = at("ompi_mpi_comm_world"),
            .byte = at("ompi_mpi_byte"),
            .float32 = at("ompi_mpi_float"),
            .float64 = at("ompi_mpi_double"),
            .sum = at("ompi_mpi_op_sum"),
            .in_place = 1,
            .no_info = at("ompi_mpi_info_null"),
            .errors_return = at("ompi_mpi_errors_return"),
            .any_source = -1,
            .split_by_machine = 0,
            .place_of_source = 0};
  }
  const auto is_named = [&](const char* name) { return contains(version_, name); };
  if (std::ranges::none_of(std::array{"MPICH", "MVAPICH", "Intel"}, is_named) || has_standard_abi(library_)) {
    fail("ranks:otherMpi", "{} ({}) has the binary interface of neither Open MPI nor MPICH", library_.path(),
         version_);
  }
  return {.world = 0x44000000,
          .byte = 0x4c00010d,
          .float32 = 0x4c00040a,
          .float64 = 0x4c00080b,
          .sum = 0x58000003,
          .in_place = ~Handle{0},
          .no_info = 0x1c000000,
          .errors_return = 0x54000001,
          .any_source = -2,
          .split_by_machine = 1,
          .place_of_source = 2};
}

Mpi::Mpi(const Launcher& launcher) : library_(load_mpi(launcher)), version_(version_of_mpi(library_)) {
  constexpr int one_thread_at_a_time = 2;
  int provided = 0;
  library_.find<Call<int*>>("MPI_Initialized")(&was_started_);
  if (was_started_ == 0)
    library_.find<Call<int*, char***, int, int*>>("MPI_Init_thread")(nullptr, nullptr, one_thread_at_a_time,
                                                                     &provided);
  library_.find<Call<Handle, int*>>("MPI_Comm_rank")(constants_.world, &rank_);
  library_.find<Call<Handle, int*>>("MPI_Comm_size")(constants_.world, &count_);
  // A library that does not understand its launcher makes each process a job of its own, and says nothing.
  if (rank_ != launcher.rank || count_ != launcher.count.value_or(count_)) {
    fail("ranks:otherMpi",
         "{} started {} ranks, but {} ({}) sees {}. Set GPULAB_MPI to the library that belongs to the "
         "launcher, or give srun --mpi=pmix or --mpi=pmi2",
         launcher.name, launcher.count.value_or(launcher.rank + 1), library_.path(), version_, count_);
  }
  for (Handle& channel : channels_)
    library_.find<Call<Handle, Handle*>>("MPI_Comm_dup")(constants_.world, &channel);
}

Mpi::Handle Mpi::start_send(const void* memory, std::size_t bytes, int destination, Tag tag) const {
  Handle request = 0;
  isend_(memory, static_cast<int>(bytes), constants_.byte, destination, static_cast<int>(tag), channels_[0],
         &request);
  return request;
}

Mpi::Handle Mpi::start_receive(void* memory, std::size_t bytes, int source, Tag tag) const {
  Handle request = 0;
  irecv_(memory, static_cast<int>(bytes), constants_.byte, source, static_cast<int>(tag), channels_[0],
         &request);
  return request;
}

Mpi::Handle Mpi::start_gather(const void* own, void* all, std::size_t bytes_each, Channel channel) const {
  Handle request = 0;
  const auto bytes = static_cast<int>(bytes_each);
  iallgather_(own, bytes, constants_.byte, all, bytes, constants_.byte, handle_of(channel), &request);
  return request;
}

bool Mpi::has_finished(Handle& request) const {
  int is_done = 0;
  MpiStatus status;
  test_(&request, &is_done, status.fields.data());
  return is_done != 0;
}

std::optional<Mpi::Arrival> Mpi::try_receive(Tag tag) const {
  int has_come = 0;
  MpiStatus status;
  iprobe_(constants_.any_source, static_cast<int>(tag), channels_[0], &has_come, status.fields.data());
  if (has_come == 0) return std::nullopt;
  int bytes = 0;
  get_count_(status.fields.data(), constants_.byte, &bytes);
  Arrival arrival{status.fields.at(constants_.place_of_source), std::string(bytes, '\0')};
  recv_(arrival.bytes.data(), bytes, constants_.byte, arrival.source, static_cast<int>(tag), channels_[0],
        status.fields.data());
  return arrival;
}

void Mpi::broadcast(void* memory, std::size_t bytes, int root, Channel channel) const {
  bcast_(memory, static_cast<int>(bytes), constants_.byte, root, handle_of(channel));
}

void Mpi::sum(ElementType type, const void* input, void* output, std::size_t count, Channel channel) const {
  allreduce_(input == output ? reinterpret_cast<void*>(constants_.in_place) : input, output,
             static_cast<int>(count), is_single(type) ? constants_.float32 : constants_.float64,
             constants_.sum, handle_of(channel));
}

std::map<int, void*> Mpi::share_memory(std::size_t bytes_each) {
  Handle machine = 0;
  library_.find<Call<Handle, int, int, Handle, Handle*>>("MPI_Comm_split_type")(
      constants_.world, constants_.split_by_machine, rank_, constants_.no_info, &machine);
  int count = 0;
  library_.find<Call<Handle, int*>>("MPI_Comm_size")(machine, &count);
  std::vector<int> ranks(count);
  const auto holds_for_all = [&](bool holds) {
    const int own = holds ? rank_ : -1;
    library_.find<Call<const void*, int, Handle, void*, int, Handle, Handle>>("MPI_Allgather")(
        &own, sizeof own, constants_.byte, ranks.data(), sizeof own, constants_.byte, machine);
    return std::ranges::count(ranks, -1) == 0;
  };
  if (!holds_for_all(has_room_to_share(count * bytes_each))) return {};

  // A site may have set MPI up without shared windows.
  library_.find<Call<Handle, Handle>>("MPI_Comm_set_errhandler")(machine, constants_.errors_return);
  Handle window = 0;
  void* own = nullptr;
  const int failure = library_.find<Call<std::size_t, int, Handle, Handle, void**, Handle*>>(
      "MPI_Win_allocate_shared")(bytes_each, 1, constants_.no_info, machine, &own, &window);
  if (!holds_for_all(failure == 0)) return {};
  window_ = window;
  library_.find<Call<int, Handle>>("MPI_Win_lock_all")(0, window);

  const auto query = library_.find<Call<Handle, int, std::size_t*, int*, void**>>("MPI_Win_shared_query");
  std::map<int, void*> memory;
  for (int place = 0; place < count; ++place) {
    std::size_t bytes = 0;
    int unit = 0;
    query(window, place, &bytes, &unit, &memory[ranks[place]]);
  }
  return memory;
}

void Mpi::finish() {
  if (window_) {
    library_.find<Call<Handle>>("MPI_Win_unlock_all")(*window_);
    library_.find<Call<Handle*>>("MPI_Win_free")(&*window_);
  }
  if (was_started_ == 0) library_.find<Call<>>("MPI_Finalize")();
}

void Mpi::abort(int status) const {
  library_.find<Call<Handle, int>>("MPI_Abort")(constants_.world, status);
  _exit(status);
}

}  // namespace gpulab::ranks
