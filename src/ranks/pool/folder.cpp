#include "ranks/pool/folder.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/error.hpp"

namespace gpulab::ranks {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

OpenFile open_file(const std::filesystem::path& file, const char* mode) {
  OpenFile opened(std::fopen(file.c_str(), mode), std::fclose);
  require_file_call(opened != nullptr, file);
  return opened;
}

}  // namespace

// Under another name it can get no new files, and only one process gives it that name.
void PoolFolder::remove() const {
  const std::filesystem::path doomed = path.string() + ".ending";
  std::error_code problem;
  std::filesystem::rename(path, doomed, problem);
  if (!problem) std::filesystem::remove_all(doomed, problem);
}

void require_file_call(bool succeeded, const std::filesystem::path& file) {
  if (succeeded) return;
  fail("pool:folder",
       "the pool cannot use {}: {}. Set TMPDIR to a folder that has room, and that all its machines see",
       file.string(), std::strerror(errno));
}

void write_parcel(const std::filesystem::path& file, const Parcel& parcel) {
  Packed packed = pack(parcel, SmallDeviceArrays::in_label);
  const std::filesystem::path draft = file.string() + ".draft";
  try {
    OpenFile output = open_file(draft, "wbe");
    const auto write = [&](const void* memory, std::size_t bytes) {
      require_file_call(std::fwrite(memory, 1, bytes, output.get()) == bytes, file);
    };
    const std::uint64_t label_bytes = packed.label.size();
    write(&label_bytes, sizeof label_bytes);
    write(packed.label.data(), label_bytes);
    read_chunks(packed.bulk, write);
    require_file_call(std::fclose(output.release()) == 0 && std::rename(draft.c_str(), file.c_str()) == 0,
                      file);
  } catch (...) {
    std::remove(draft.c_str());
    throw;
  }
}

Parcel read_parcel(const std::filesystem::path& file) {
  const OpenFile input = open_file(file, "rbe");
  const auto read = [&](void* memory, std::size_t bytes) {
    errno = ENODATA;
    require_file_call(std::fread(memory, 1, bytes, input.get()) == bytes, file);
  };
  std::uint64_t label_bytes = 0;
  read(&label_bytes, sizeof label_bytes);
  std::string label(label_bytes, '\0');
  read(label.data(), label.size());
  Unpacked unpacked = unpack(label);
  write_chunks(unpacked.bulk, read);
  return std::move(unpacked.parcel);
}

}  // namespace gpulab::ranks
