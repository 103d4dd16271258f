// Runs functions from their source, for one call from the host.
//
// A trace would freeze whatever it failed to notice, and a proof from the source would refuse a function for
// a line that it never reaches. So each name is checked as it is reached. Nothing that a Runner does shows
// from outside but draws on the device, which are taken back. It can therefore refuse to go on at any point,
// and the host runs the whole call instead.
#pragma once

#include "compile/indexing.hpp"
#include "compile/modules.hpp"
#include "core/host.hpp"

namespace gpulab::compile {

// While it lives it stands in for the host, so that errors and profiles name the line that it is running.
class Runner final : public Host {
 public:
  Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() override;

  // Appends to `results`. It takes the arguments, so that it alone may hold them.
  void call(const Item& function, std::span<Item> arguments, int outputs, Items& results);

  // The same for the host's own call, which may be replayed whole. The function comes first in `given`.
  void call_whole(std::span<Item> given, int outputs, Items& results);

  // The line that is running, or that ran when an exception came.
  SourceLine line() const;
  const translate::FileVersions& files() const { return modules_.files; }

  void print(std::string_view text) override;
  void warn(std::string_view reason, std::string_view message) override;
  void warn_singular(double rcond) override { outer_.warn_singular(rcond); }
  void poll_interrupt() override { outer_.poll_interrupt(); }
  SourceLine current_line() override;

 private:
  class CallableItem;

  enum class Flow : std::uint8_t { next, leave_loop, repeat_loop, leave };

  // The subscript that `end` stands in.
  struct Subscript {
    const Item* container = nullptr;
    std::size_t position = 0;
    std::size_t count = 0;
  };

  struct Frame {
    Instance& instance;
    SmallVector<Item, 16> variables;
    std::size_t arguments;
    int outputs;
    Subscript subscript = {};
  };

  // runner.cpp
  void require_stack() const;
  bool is_in_named_function() const;

  // calls.cpp
  void call(const Callee& callee, std::span<Item> arguments, int outputs, Items& results);
  void call(Instance& instance, const Structure* captured, std::span<Item> arguments, int outputs,
            Items& results);
  void take_outputs(Frame& frame, Items& results);

  // handles.cpp
  Item closure(const Expression& expression);
  Callee resolve(const Item& function);
  void apply(const Callee& callee, std::span<const Item> arguments, int outputs, Items& results);

  // intrinsics.cpp
  void call_intrinsic(const Callee& callee, std::span<Item> arguments, int outputs, Items& results);

  // expressions.cpp
  void evaluate(const Expression& expression, int outputs, Items& results);
  void evaluate_directly(const Expression& expression, int outputs, Items& results);
  Item value(const Expression& expression);
  void evaluate_each(std::span<const Expression> expressions, Items& results);
  void evaluate_subscripts(const Item& container, std::span<const Expression> expressions, Items& results);
  void evaluate_part(const Expression& expression, int outputs, Items& results);
  void operate(const PureFunction& operation, std::span<const Expression> operands, Items& results);
  void operate_on_transposed(const PureFunction& operation, std::span<const Expression> operands,
                             Items& results);
  bool names_function(const Expression& expression) const;
  bool holds(const Expression& condition);
  bool holds_as_operand(const Expression& operand);

  // statements.cpp
  Flow run(const Block& block);
  Flow run(const Statement& statement);
  Flow run_for(const Statement& loop);
  Flow run_while(const Statement& loop);
  Flow run_switch(const Statement& switch_block);
  void replay_assignment(const Statement& assignment);
  void assign(const Statement& assignment);
  int find_selectors(const Expression& target, SmallVector<Selector, 2>& selectors);

  // expression_replay.cpp. If there is no record it calls `run_directly`, which gives the result if that is
  // one array.
  using RunDirectly = std::function<const Array*()>;
  std::optional<Array> replay(const Recordable& code, const RunDirectly& run_directly);
  const Callee& callee_named(int name);

  // call_replay.cpp
  bool find_functions(const Item& item, int depth = 0);
  bool make_key(std::span<const Item> given, int outputs, Key& key);

  Host& outer_;
  std::uintptr_t end_of_stack_;
  Calls calls_;  // since the record that is being made began
  Modules modules_;
  Frame* frame_ = nullptr;
  const Instance* running_ = nullptr;
  int line_ = 0;
  int depth_ = 0;
};

// What `if` makes of it.
bool is_true(const Item& item);

}  // namespace gpulab::compile
