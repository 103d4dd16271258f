// The few calls of MPI that gpulab makes, for the binary interfaces of both Open MPI and MPICH.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "core/element_type.hpp"
#include "device/shared_library.hpp"
#include "ranks/launcher.hpp"

namespace gpulab::ranks {

// No size is past 2 GiB. A call that fails ends the job, with MPI's own message.
class Mpi {
 public:
  // Open MPI's handles are pointers and MPICH's are ints. On the 64-bit, little-endian machines that CUDA
  // has, a word passes for either.
  using Handle = std::uintptr_t;

  // Ranks must make a channel's collective calls in the same order, but need not agree between channels.
  enum class Channel : std::uint8_t { program, set_up };

  // Messages of one tag keep their order.
  enum class Tag : std::uint8_t { note, chunk, filled, emptied };

  struct Arrival {
    int source;
    std::string bytes;
  };

  // Loads the library that suits the launcher, and waits for all the ranks.
  explicit Mpi(const Launcher& launcher);

  int rank() const { return rank_; }
  int count() const { return count_; }
  const std::string& version() const { return version_; }

  Handle start_send(const void* memory, std::size_t bytes, int destination, Tag tag) const;
  Handle start_receive(void* memory, std::size_t bytes, int source, Tag tag) const;
  Handle start_gather(const void* own, void* all, std::size_t bytes_each, Channel channel) const;

  // Ask no more once it has.
  bool has_finished(Handle& request) const;

  // The next message with this tag from any rank, if one has come.
  std::optional<Arrival> try_receive(Tag tag) const;

  // These spin, so make them only when every rank is known to be coming. `input` may be `output`.
  void broadcast(void* memory, std::size_t bytes, int root, Channel channel) const;
  void sum(ElementType type, const void* input, void* output, std::size_t count, Channel channel) const;

  // All the ranks call it together, once. Gives the memory of each rank on this machine, or of none.
  std::map<int, void*> share_memory(std::size_t bytes_each);

  // Call it before telling another rank that shared memory is ready, and after being told.
  void synchronize_shared_memory() const { win_sync_(window_.value()); }

  void finish();
  [[noreturn]] void abort(int status) const;

 private:
  struct Constants {
    Handle world, byte, float32, float64, sum, in_place, no_info, errors_return;
    int any_source, split_by_machine;
    std::size_t place_of_source;  // among the ints of a status
  };

  template <class... Arguments>
  using Call = int (*)(Arguments...);

  Constants find_constants() const;
  Handle handle_of(Channel channel) const { return channels_[static_cast<int>(channel)]; }

  SharedLibrary library_;
  std::string version_;
  Constants constants_ = find_constants();
  Call<const void*, int, Handle, int, int, Handle, Handle*> isend_ =
      library_.find<decltype(isend_)>("MPI_Isend");
  Call<void*, int, Handle, int, int, Handle, Handle*> irecv_ = library_.find<decltype(irecv_)>("MPI_Irecv");
  Call<void*, int, Handle, int, int, Handle, int*> recv_ = library_.find<decltype(recv_)>("MPI_Recv");
  Call<int, int, Handle, int*, int*> iprobe_ = library_.find<decltype(iprobe_)>("MPI_Iprobe");
  Call<const int*, Handle, int*> get_count_ = library_.find<decltype(get_count_)>("MPI_Get_count");
  Call<Handle*, int*, int*> test_ = library_.find<decltype(test_)>("MPI_Test");
  Call<const void*, int, Handle, void*, int, Handle, Handle, Handle*> iallgather_ =
      library_.find<decltype(iallgather_)>("MPI_Iallgather");
  Call<void*, int, Handle, int, Handle> bcast_ = library_.find<decltype(bcast_)>("MPI_Bcast");
  Call<const void*, void*, int, Handle, Handle, Handle> allreduce_ =
      library_.find<decltype(allreduce_)>("MPI_Allreduce");
  Call<Handle> win_sync_ = library_.find<decltype(win_sync_)>("MPI_Win_sync");
  std::optional<Handle> window_;
  int was_started_ = 0;  // by other code in this process, which then also finishes it
  Handle channels_[2] = {};
  int rank_ = 0;
  int count_ = 1;
};

}  // namespace gpulab::ranks
