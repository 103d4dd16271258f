// The names of the functions in the user's folders. Asking the host about each name in a compiled function
// would cost more than running it plainly.
#pragma once

#include <filesystem>
#include <set>
#include <unordered_map>

#include "translate/sources.hpp"

namespace gpulab::gateway {

class UsersFiles {
 public:
  void forget_lookups() { is_current_ = false; }

  // For code in `caller`, which may be empty.
  bool may_define(const std::string& name, const std::string& caller);

  // In a folder such as @double.
  bool has_method(const std::string& name);

 private:
  struct Listing {
    translate::FileStamp stamp;
    std::set<std::string, std::less<>> names;
    std::vector<std::string> class_folders;
  };

  const Listing& listing_of(const std::string& folder);
  void follow_path();

  bool is_current_ = false;
  std::string path_text_;
  std::vector<std::string> folders_;
  std::unordered_map<std::string, Listing> listings_;
  std::vector<const Listing*> functions_;
  std::vector<const Listing*> methods_;
};

}  // namespace gpulab::gateway
