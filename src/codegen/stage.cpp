#include "codegen/stage.hpp"

#include <algorithm>
#include <span>

#include "codegen/scopes.hpp"
#include "ir/procedure.hpp"

namespace gpulab::codegen {
namespace {

class StageWriter {
 public:
  StageWriter(const Program& program, int stage, Text& text)
      : program_(program),
        all_(program.instructions),
        scopes_(program, stage),
        shared_offsets_(shared_offsets(program, stage)),
        stage_(stage),
        text_(text) {}

  void write() {
    SmallVector<std::uint16_t> folds;
    each([&](std::size_t number, const Instruction& instruction) {
      if (instruction.opcode == Opcode::apply && instruction.op->has_memo) text_.line("Memo memo{};", number);
      if (instruction.opcode == Opcode::store) text_.line("Pack<{}> pack{};", type_of(number), number);
      if (instruction.turns != none && std::ranges::count(folds, instruction.turns) == 0)
        folds.push_back(instruction.turns);
    });
    for (const std::uint16_t turns : folds) write_folds(turns);
    write_loads(none);
    if (program_.loop.skeleton == Skeleton::map) text_.line("keep_loads_above();");
    open_lanes(program_.loop.unrolls_lanes);
    write_scope(Scopes::top, none);
    std::string added;
    each([&](std::size_t /*number*/, const Instruction& instruction) {
      if (instruction.opcode == Opcode::total) added += fmt::format(", v{}", instruction.operands[0]);
    });
    if (!added.empty()) text_.line("sink.add(tile, lane{});", added);
    text_.line("}}");
    move_packs([](const Instruction& instruction, std::size_t /*number*/) {
      return instruction.opcode == Opcode::store;
    });
  }

 private:
  template <class Action>
  void each(Action action) const {
    for (std::size_t number = 0; number < all_.size(); ++number) {
      if (scopes_[number] != Scopes::unneeded) action(number, all_[number]);
    }
  }

  std::string_view type_of(std::size_t number) const { return device_type_name(all_[number].type); }

  // Not const: NVRTC follows a constant's initialiser again at each use, so every step of x = x .* (1 - x)
  // would double the time to compile.
  void define_value(std::size_t number, std::string_view type, const std::string& value) {
    text_.line("{} v{} = {};", type, number, value);
  }

  void open_lanes(bool unrolls = true) {
    text_.line("#pragma unroll{}\nfor (int lane = 0; lane < lanes; ++lane) {{", unrolls ? "" : " 1");
  }

  std::string position(const Instruction& instruction, std::string_view lane = "lane") const {
    const bool turns = program_.addressings[instruction.addressing].ends_with_turn != 0;
    return fmt::format("position{}(tile.points[{}]{})", instruction.addressing, lane, turns ? ", turn" : "");
  }

  std::string element(const Instruction& access) const {
    if (!access.is_clamped) return fmt::format("p{}[{}]", access.field, position(access));
    return fmt::format("p{}[within({} + p{}, p{})]", access.field, position(access), access.field + 1,
                       access.field + 2);
  }

  std::string whole_pack(const Instruction& access) const {
    if (!access.is_clamped) return fmt::format("pack_at(p{} + {})", access.field, position(access, "0"));
    return fmt::format("pack_at(p{} + within({} + p{}, p{} + 1 - lanes))", access.field,
                       position(access, "0"), access.field + 1, access.field + 2);
  }

  // All of a thread's loads, or all of its stores, share one branch so that they are in flight together.
  template <class Test>
  void move_packs(Test is_chosen) {
    std::string whole;
    std::string partial;
    std::string scattered;
    each([&](std::size_t number, const Instruction& access) {
      if (!is_chosen(access, number)) return;
      const bool loads = access.opcode == Opcode::load;
      (access.is_aligned ? partial : scattered) +=
          fmt::format(fmt::runtime(loads ? "pack{0}.lane[lane] = {1};\n"
                                         : "if (tile.has(lane)) {1} = pack{0}.lane[lane];\n"),
                      number, element(access));
      if (access.is_aligned)
        whole += fmt::format(fmt::runtime(loads ? "pack{0} = {1};\n" : "{1} = pack{0};\n"), number,
                             whole_pack(access));
    });
    const auto write_lanes = [&](const std::string& statements) {
      if (statements.empty()) return;
      open_lanes();
      text_.line("{}}}", statements);
    };
    if (!program_.loop.is_ragged || whole.empty()) {
      text_.source += whole;
      return write_lanes(scattered);
    }
    text_.line("if (tile.is_whole) {{\n{}", whole);
    write_lanes(scattered);
    text_.line("}} else {{");
    write_lanes(partial + scattered);
    text_.line("}}");
  }

  bool is_loaded_ahead(std::size_t number) const {
    return all_[number].opcode == Opcode::load && scopes_[number] == Scopes::top && !scopes_.is_given(number);
  }

  void write_loads(std::uint16_t turns) {
    const auto is_chosen = [&](const Instruction& load, std::size_t number) {
      return is_loaded_ahead(number) && load.turns == turns;
    };
    each([&](std::size_t number, const Instruction& load) {
      if (is_chosen(load, number)) text_.line("Pack<{}> pack{};", type_of(number), number);
    });
    move_packs(is_chosen);
  }

  void write_folds(std::uint16_t turns) {
    std::string additions;
    each([&](std::size_t number, const Instruction& fold) {
      if (fold.opcode != Opcode::fold || fold.turns != turns) return;
      text_.line("{}<{}> fold{}[lanes];", fold.op->expression, type_of(fold.operands[0]), number);
      text_.line("for (auto& total : fold{}) total = total.start();", number);
      additions += fmt::format("fold{}[lane].add(v{}, turn);\n", number, fold.operands[0]);
    });
    text_.line("#pragma unroll 4\nfor (Index turn = 0; turn < p{}; ++turn) {{", turns);
    write_loads(turns);
    open_lanes(program_.loop.unrolls_lanes);
    write_scope(Scopes::top, turns);
    text_.line("{}}}\n}}", additions);
  }

  void write_scope(int scope, std::uint16_t turns) {
    each([&](std::size_t number, const Instruction& instruction) {
      const bool is_here = (instruction.is_inside_fold() ? instruction.turns : none) == turns;
      if (scopes_[number] != scope || !(is_here || instruction.opcode == Opcode::constant)) return;
      write_instruction(number, instruction);
      if (instruction.is_kept && instruction.stage == stage_ && is_here)
        text_.line("kept->v{0}.lane[lane] = v{0};", number);
    });
  }

  void write_instruction(std::size_t number, const Instruction& instruction) {
    const auto define = [&](const std::string& value) { define_value(number, type_of(number), value); };
    const std::uint16_t first = instruction.operands[0];
    if (instruction.is_kept && instruction.stage < stage_)
      return define(fmt::format("kept->v{}.lane[lane]", number));
    switch (instruction.opcode) {
      case Opcode::constant: return define(fmt::format("p{}", instruction.field));
      case Opcode::counter: return define(fmt::format("p{} + {}", instruction.field, position(instruction)));
      case Opcode::load:
        return define(is_loaded_ahead(number) ? fmt::format("pack{}.lane[lane]", number)
                                              : element(instruction));
      case Opcode::fold: return define(fmt::format("fold{}[lane].value()", number));
      case Opcode::total_value:
      case Opcode::total_position:
        return define(fmt::format("state.v{}[along_first_axis ? 0 : lane]", number));
      case Opcode::neighbour:
        return define(fmt::format(
            "sink.is_own({0}, {1}) ? kept[{1}].v{2}.lane[0] : sink.template at<{3}>({4}, {0}, {1})",
            instruction.shift[0], instruction.shift[1], first, type_of(number), shared_offsets_[first]));
      case Opcode::select: return write_select(number, instruction);
      case Opcode::call: return write_call(number, instruction);
      case Opcode::output:
        if (instruction.flag != none)
          text_.line("if (v{0} != 0) state.failure{1} = v{0};", first, instruction.flag);
        return define(fmt::format("v{}_{}", first, instruction.op->result));
      case Opcode::store: return text_.line("pack{}.lane[lane] = v{};", number, first);
      case Opcode::table_read:
      case Opcode::apply: return write_application(number, instruction);
      default: return;
    }
  }

  static std::string test(const Instruction& instruction) {
    return fmt::format("inside{}(tile.points[lane])", instruction.condition);
  }

  static std::string guarded(const Instruction& instruction, std::string_view type,
                             const std::string& value) {
    return instruction.condition == none ? value
                                         : fmt::format("{} ? {} : {}(0)", test(instruction), value, type);
  }

  void write_select(std::size_t number, const Instruction& select) {
    text_.line("{} v{};\nif ({}) {{", type_of(number), number, test(select));
    for (const int side : {0, 1}) {
      write_scope(2 * static_cast<int>(number) + side, none);
      text_.line("v{} = v{};\n}}{}", number, select.operands[side], side == 0 ? " else {" : "");
    }
  }

  void write_application(std::size_t number, const Instruction& instruction) {
    std::string arguments =
        fmt::format("v{}", fmt::join(std::span(instruction.operands).first(instruction.arity), ", v"));
    std::string value = fmt::format("p{}[{}]", instruction.field, arguments);
    // The halo of a stencil fails no check, since it may be computed from anything.
    const bool is_in_stencil = instruction.flag != none && program_.loop.skeleton == Skeleton::stencil;
    if (is_in_stencil) text_.line("bool invalid{} = false;", number);
    if (instruction.op != nullptr) {
      if (instruction.opcode == Opcode::table_read) arguments += fmt::format(", p{}", instruction.field);
      if (instruction.op->has_memo) arguments += fmt::format(", memo{}", number);
      if (instruction.flag != none)
        arguments += is_in_stencil ? fmt::format(", invalid{}", number)
                                   : fmt::format(", state.failure{}", instruction.flag);
      value = fmt::format("{}<{}>({})", text_.name_of(*instruction.op), type_of(number), arguments);
    }
    if (program_.loop.tries_quickly && instruction.type == ElementType::float32 &&
        instruction.opcode == Opcode::apply && !instruction.op->quick.empty()) {
      // An operand that fails the check is rare too.
      value = fmt::format(
          "(sink.is_quick ? [](RareOperands& rare_operands, float a, float b = 0) {{ return {}; "
          "}}(sink.rare_operands, "
          "v{}) : {})",
          instruction.op->quick, fmt::join(std::span(instruction.operands).first(instruction.arity), ", v"),
          value);
    }
    define_value(number, type_of(number), guarded(instruction, type_of(number), value));
    if (is_in_stencil)
      text_.line("state.failure{} |= invalid{} && tile.has(lane);", instruction.flag, number);
  }

  void write_call(std::size_t number, const Instruction& call) {
    const Procedure& procedure = *call.op->procedure;
    std::vector<std::string> arguments;
    for (const Instruction& argument : std::span(all_).subspan(number - call.arity, call.arity))
      arguments.push_back(argument.opcode == Opcode::table ? fmt::format("p{}", argument.field)
                                                           : fmt::format("v{}", argument.operands[0]));
    for (std::size_t result = 0; result < procedure.results.size(); ++result) {
      arguments.push_back(fmt::format("v{}_{}", number, result));
      text_.line("{} {}(0);", device_type_name(procedure.results[result]), arguments.back());
    }
    const std::string value =
        fmt::format("{}::run({})", text_.name_of(procedure), fmt::join(arguments, ", "));
    define_value(number, "unsigned", guarded(call, "unsigned", value));
  }

  const Program& program_;
  const std::vector<Instruction>& all_;
  Scopes scopes_;
  std::vector<int> shared_offsets_;
  int stage_;
  Text& text_;
};

}  // namespace

void write_stage(const Program& program, int stage, Text& text) { StageWriter(program, stage, text).write(); }

}  // namespace gpulab::codegen
