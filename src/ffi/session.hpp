// gpulab.library: a library together with its handle, whose bad statuses are errors.
#pragma once

#include "ffi/call.hpp"

namespace gpulab::ffi {

// How a library is used. All but the first two may be empty.
struct LibraryUsage {
  std::string library;
  std::string header;
  std::string status = {};  // a type
  std::string create = {};  // returns the handle, or takes a pointer to it first
  std::string destroy = {};
  std::vector<std::string> device_parameters = {};
  std::string create_argument = {};
};

// For "cublas" or "libcublas", and NVIDIA's other libraries. Any other name is an error that lists them.
LibraryUsage usage_of(const std::string& library);

class Session {
 public:
  Session(std::unique_ptr<Library> library, LibraryUsage usage);
  Session(const Session&) = delete;
  ~Session();

  Library& library() const { return *library_; }

  // The handle may be left out of `arguments`.
  CallValues call(std::string_view function, std::span<const CallValue> arguments, int outputs);

  // Made at its first use, so that listing functions needs no GPU.
  const CallValue& handle();

  std::string signature(const Prototype& function) const;

 private:
  CallStyle style_for(const Prototype& function) const;
  void forget_handle();

  std::unique_ptr<Library> library_;
  LibraryUsage usage_;
  const Type* status_ = nullptr;
  const Type* handle_type_ = nullptr;
  std::optional<CallValue> handle_;
};

// A function's signature, or a line about the library.
std::string summary_of(const SessionReference& bound);

// What `session.name` is: a constant, the handle, or a function.
CallValue member_of(const std::shared_ptr<Session>& session, const std::string& name);

}  // namespace gpulab::ffi
