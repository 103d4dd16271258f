// What the runtime asks of the program that loaded it; src/hosts implements it.
#pragma once

#include <string>
#include <string_view>

namespace gpulab {

// A line of the user's own code. At the prompt it has neither file nor function.
struct SourceLine {
  std::string file;
  std::string function;
  int number = 0;
  std::string callee;   // the function that the line is calling
  std::string library;  // the outermost of the host's own function files, if the running code is in one
  std::string method;   // the outermost function of m/methods that is running under the line

  auto operator<=>(const SourceLine&) const = default;
};

// The default writes to the standard streams and is never interrupted.
class Host {
 public:
  virtual ~Host() = default;

  virtual void print(std::string_view text);

  // `reason` reads "area:reason", as an error's does. Throws if the user made this warning an error.
  virtual void warn(std::string_view reason, std::string_view message);

  // The host's own warning, which programs switch off by its id. `rcond` is 0 if exactly singular.
  virtual void warn_singular(double rcond);

  // Throws the host's own exception after Ctrl-C. Call it only on the interpreter's thread.
  virtual void poll_interrupt() {}

  // The innermost line that is running, passing over gpulab's functions and the host's own.
  virtual SourceLine current_line() { return {}; }
};

Host& host();

// `replacement` must live until the process ends.
void set_host(Host& replacement);

}  // namespace gpulab
