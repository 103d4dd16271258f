#include "workspace_dump.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/load-save.h>

#include "octave_interpreter.hpp"
#include "stand_ins.hpp"

namespace gpulab::octave_host {
namespace {

// False if there is nothing to do that Octave has not tried.
bool dump_again() {
  octave::interpreter& interpreter = octave_interpreter();
  octave::tree_evaluator& evaluator = interpreter.get_evaluator();
  const octave::unwind_action back(
      [&evaluator, frame = evaluator.current_call_stack_frame_number()] { evaluator.restore_frame(frame); });
  evaluator.goto_frame(0, false);
  SaveRequest request("octave_core_file_options", {});
  request.format.is_last_chance = true;
  StandIns stand_ins(request);
  if (!stand_ins.put()) return false;
  interpreter.get_load_save_system().dump_octave_core();
  stand_ins.warn_of_losses();
  return true;
}

}  // namespace

// The only error that Octave's answer to a signal can raise is that of writing the workspace.
void guard_workspace_dump() {
  static const auto respond = octave_signal_hook;
  if (respond == nullptr) return;
  octave_signal_hook = [] {
    try {
      respond();
    } catch (const octave::execution_exception&) {
      if (dump_again()) throw octave::exit_exception(1);
      throw;
    }
  };
}

}  // namespace gpulab::octave_host
