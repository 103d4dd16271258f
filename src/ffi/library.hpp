// A loaded library: the functions that its header declares and its file exports.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "ffi/binary.hpp"
#include "ffi/convention.hpp"
#include "ffi/declarations.hpp"
#include "ffi/lent_memory.hpp"

namespace gpulab::ffi {

struct ExportedFunction {
  const Prototype* prototype;
  void* address;
  std::unique_ptr<Convention> convention = {};  // made at the first call
  bool has_warned = false;
};

// Empty if `function` can be called; otherwise what it takes or returns that cannot be passed.
std::string obstacle_to_calling(const Prototype& function);

class Library {
 public:
  Library(std::string name, std::unique_ptr<Binary> binary, const Declarations& declarations);
  Library(const Library&) = delete;
  ~Library();

  const std::string& name() const { return origin_->name; }
  const Binary& binary() const { return *binary_; }
  const Declarations& declarations() const { return declarations_; }
  const std::shared_ptr<const Origin>& origin() const { return shared_origin_; }
  const std::map<std::string_view, ExportedFunction>& exports() const { return exports_; }

  // What the header itself declares and the file lacks.
  const std::vector<std::string>& not_found() const { return not_found_; }

  // The error suggests a name that is close.
  ExportedFunction& exported(std::string_view function);

  int last_cuda_error = 0;  // on the CPU device

 private:
  std::shared_ptr<Origin> origin_;
  std::shared_ptr<const Origin> shared_origin_ = origin_;
  std::unique_ptr<Binary> binary_;
  const Declarations& declarations_;
  std::map<std::string_view, ExportedFunction> exports_;
  std::vector<std::string> not_found_;
};

// A name as libpointer takes it: one of MATLAB's, or a type of a loaded library, with any number of "Ptr".
// The library loaded last comes first.
const Type& type_named(std::string_view caller, std::string_view name);

}  // namespace gpulab::ffi
