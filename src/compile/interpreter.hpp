// What a compiled function leaves to the host: all work on host data but the simplest, so that it is the
// host's own.
#pragma once

#include <exception>
#include <set>

#include "compile/item.hpp"

namespace gpulab::compile {

// The host raised an error.
struct HostFailure {
  std::exception_ptr raised;
};

class Interpreter {
 public:
  virtual ~Interpreter() = default;

  // `function` is a name, or the text of an anonymous function. With no outputs, it may still give one.
  virtual Items call(std::string_view function, std::span<const Item> arguments, int outputs) = 0;

  // target(subscripts) = value, in place where the host can. Without a value, those elements are deleted.
  virtual Item assign(Item target, std::span<const Item> subscripts, const Item* value) = 0;

  // The variables that an anonymous function took from where it was made.
  virtual Structure captured(const Callable& function) = 0;

  // Each call from the host starts with this, since files and the path may have changed.
  virtual void forget_lookups() {}

  // False if no function of the user's can have this name in `caller`, from `file`. It spares a slow search.
  virtual bool may_be_users(const std::string& name, const Callable& caller, const std::string& file) = 0;

  // Whether the user has given a built-in class, or gpuArray, a method of this name.
  virtual bool has_users_method(const std::string& name) = 0;

  // The names of the files of m/methods.
  virtual std::set<std::string> method_files() = 0;

  // Whether a gpuArray reaches a function of the user's before a method of the same name.
  virtual bool prefers_users_functions() const { return false; }

  // Whether the values that it gives may be kept after the call.
  virtual bool has_lasting_values() const { return false; }

  // Throws the host's own exception after Ctrl-C.
  virtual void poll_interrupt() = 0;
};

// Whether a compiled function works on values of this class itself.
bool is_plain_class(const std::string& name);

Interpreter& interpreter();

// `replacement` must live until the process ends.
void set_interpreter(Interpreter& replacement);

}  // namespace gpulab::compile
