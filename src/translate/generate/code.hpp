// The procedure being written: labelled blocks of C++ that jump to each other.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "runtime/procedure.hpp"
#include "translate/generate/terms.hpp"
#include "translate/translation.hpp"

namespace gpulab::translate {

// Thrown once the current block has ended in a failure: nothing that follows on this path can run.
struct PathEnds : std::exception {};

class Code {
 public:
  using Label = std::size_t;

  // `location` names the user's line that is being translated.
  Code(std::string_view caller, std::function<std::string()> location);

  template <class... Values>
  void write(fmt::format_string<Values...> format, Values&&... values) {
    if (replays == 0) blocks_[current] += "  " + fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  // How many names and labels have been used. Going back to a mark gives the same ones again.
  struct Mark {
    std::size_t variables = 0;
    Label labels = 1;
  };
  Mark mark() const { return used_; }
  void go_to(Mark mark) { used_ = mark; }

  Label new_block();
  void jump(Label target) { write("goto block{};", target); }

  // Ends this block. Writing goes on where `condition` holds; the result is where it does not.
  Label branch(std::string_view condition);

  // `suffix` is as in "[3]". Every variable is declared at the top, so that no jump passes one.
  std::string declare(std::string_view type, std::string_view suffix = {});
  Number variable(ElementType type);
  Number variable_like(const Number& model);
  Number compute(ElementType type, std::string_view expression);

  Number add_operand(ElementType type, Binding binding);
  std::string add_table(ElementType type, std::size_t answer);

  // The element's stream of random numbers, a `Draws`.
  std::string_view draws();

  void use(const DeviceLibrary* library, Cost cost);

  // What would be an error on the host is an error for the elements that reach it.
  void fail_if(std::string_view condition, std::string_view reason, std::string_view message);
  [[noreturn]] void raise(std::string_view reason, std::string_view message);

  // `what` completes "no device code for ...".
  [[noreturn]] void refuse(std::string_view what) const;

  // For a function that no element can get through.
  [[noreturn]] void throw_first_raised() const;

  Translation finish(std::vector<ElementType> results);

  Label current = 0;
  int replays = 0;  // while there is one, the code has been written already

 private:
  std::size_t add_failure(std::string_view reason, std::string_view message);
  void check_room() const;

  std::string_view caller_;
  std::function<std::string()> location_;
  Procedure procedure_;
  Translation translation_;
  std::string top_;
  std::vector<std::string> blocks_;
  Mark used_;
  bool has_draws_ = false;
  std::optional<Failure> first_raised_;
};

}  // namespace gpulab::translate
