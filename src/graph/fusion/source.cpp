#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "graph/fusion/program.hpp"
#include "graph/procedure.hpp"
#include "graph/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view types_cuh, tile_cuh, map_cuh, reduce_cuh;
}

namespace {

std::string_view pace_name(Pace pace) {
  return pace == Pace::still ? "Pace::still" : pace == Pace::unit ? "Pace::unit" : "Pace::strided";
}

class SourceWriter {
 public:
  explicit SourceWriter(const Program& program)
      : program_(program), loop_(program.loop), outer_(program.instructions.size()) {
    if (loop_.reducer != nullptr) mark(loop_.reduced_value, outer_);
    for (std::size_t number = 0; number < outer_.size(); ++number) {
      if (program.instructions[number].opcode == Opcode::store) mark(number, outer_);
    }
  }

  std::string write() {
    text_ += embedded::types_cuh;
    line("using Index = {};", loop_.wide ? "int64" : "int32");
    line("constexpr int rank = {}, lanes = {}, batch = {}, other_reduced_axes = {};", loop_.rank, loop_.lanes,
         loop_.batch, loop_.other_reduced_axes);
    line("constexpr bool repeats = {}, first_axis_reduced = {};", loop_.repeats, loop_.first_axis_reduced);
    text_ += embedded::tile_cuh;
    text_ += loop_.reducer != nullptr ? embedded::reduce_cuh : embedded::map_cuh;
    if (loop_.reducer != nullptr) include(loop_.reducer->library);
    for (const Instruction& instruction : program_.instructions) define(instruction);
    write_body();
    line(R"(extern "C" __global__ void __launch_bounds__(block_threads) fused(const Body body) {{)");
    if (loop_.reducer != nullptr) {
      line("  reduce<{}<{}>>(body);", loop_.reducer->name,
           device_type_name(program_.instructions[loop_.reduced_value].type));
    } else {
      line("  map(body);");
    }
    line("}}");
    return std::move(text_);
  }

 private:
  // Which instructions one stretch of code carries out: the body's own, or a fold's.
  using Selection = std::vector<bool>;

  void mark(std::size_t number, Selection& selection) const {
    if (selection[number]) return;
    selection[number] = true;
    const Instruction& instruction = program_.instructions[number];
    for (std::size_t operand = 0; instruction.opcode != Opcode::fold && operand < instruction.arity;
         ++operand) {
      mark(instruction.opcode == Opcode::call ? number - 1 - operand : instruction.operands[operand],
           selection);
    }
  }

  // How far a load or a position has moved at a fold's present step.
  std::string advance(std::size_t number) const {
    return outer_[number] ? "" : fmt::format(" + turn * step{}", number);
  }

  template <class... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Values>(values)...);
    text_ += '\n';
  }

  // Calls `action(number, instruction)` for each instruction with this opcode.
  template <class Action>
  void each(Opcode opcode, Action action) const {
    for (std::size_t number = 0; number < program_.instructions.size(); ++number) {
      if (program_.instructions[number].opcode == opcode) action(number, program_.instructions[number]);
    }
  }

  void include(const DeviceLibrary* library) {
    if (library == nullptr || std::ranges::count(libraries_, library) > 0) return;
    include(library->needs);
    libraries_.push_back(library);
    text_ += *library->text;
  }

  std::string function_name(const ScalarOp* op) const {
    return fmt::format("{}_{}", op->name, std::ranges::find(ops_, op) - ops_.begin());
  }

  std::string procedure_name(const Procedure* procedure) const {
    return fmt::format("procedure{}", std::ranges::find(procedures_, procedure) - procedures_.begin());
  }

  void define(const Procedure* procedure) {
    if (std::ranges::count(procedures_, procedure) > 0) return;
    procedures_.push_back(procedure);
    for (const DeviceLibrary* library : procedure->libraries) include(library);
    text_ += procedure_source(*procedure, procedure_name(procedure));
  }

  void define(const Instruction& instruction) {
    const ScalarOp* op = instruction.op;
    if (op != nullptr && op->procedure != nullptr) return define(op->procedure);
    if (instruction.opcode == Opcode::fold) return include(op->library);
    if (op == nullptr || std::ranges::count(ops_, op) > 0) return;
    ops_.push_back(op);
    include(op->library);
    std::string types;
    std::string parameters;
    for (int operand = 0; operand < instruction.arity; ++operand) {
      types += fmt::format(", class {:c}", 'A' + operand);
      parameters += fmt::format("{}{:c} {:c}", operand > 0 ? ", " : "", 'A' + operand, 'a' + operand);
    }
    if (instruction.opcode == Opcode::gather) parameters += ", const void* table";
    if (op->has_memo) parameters += ", Memo& memo";
    line("template <class R{}>", types);
    line("__device__ inline R {}({}{}) {{", function_name(op), parameters,
         instruction.is_checked() ? ", bool& invalid" : "");
    if (instruction.is_checked()) line("  invalid |= {};", op->check.condition);
    line("  return R({});\n}}", op->expression);
  }

  // Mirrors what lowering.cpp packs.
  void write_fields() {
    if (loop_.reducer != nullptr) line("  ReductionMemory reduction;");
    if (loop_.checked) line("  unsigned* flags;");
    line("  Geometry geometry;");
    for (std::size_t number = 0; number < program_.instructions.size(); ++number) {
      const Instruction& instruction = program_.instructions[number];
      const std::string_view type = device_type_name(instruction.type);
      switch (instruction.opcode) {
        case Opcode::constant: line("  {} v{};", type, number); break;
        case Opcode::table:
        case Opcode::gather: line("  const {}* memory{};", instruction.op ? "void" : type, number); break;
        case Opcode::position: line("  Index offset{0}; Strides strides{0};", number); break;
        case Opcode::load: line("  const {0}* memory{1}; Strides strides{1};", type, number); break;
        case Opcode::store: line("  {0}* memory{1}; Strides strides{1};", type, number); break;
        case Opcode::fold: line("  Index turns{};", number); break;
        default: break;
      }
      const bool moves = instruction.opcode == Opcode::load || instruction.opcode == Opcode::position;
      if (moves && !outer_[number]) line("  Index step{};", number);
    }
  }

  void declare_packs(Opcode opcode, const Selection& selection) {
    each(opcode, [&](std::size_t number, const Instruction& instruction) {
      if (selection[number]) line("    Pack<{}> pack{};", device_type_name(instruction.type), number);
    });
  }

  void write_accesses(Opcode opcode, const Selection& selection, bool whole) {
    each(opcode, [&](std::size_t number, const Instruction& instruction) {
      if (!selection[number]) return;
      line("      {0}<{1}, {2}>(pack{3}, memory{3}{4}, strides{3}, tile);",
           opcode == Opcode::load ? "load" : "store", whole, pace_name(instruction.pace), number,
           advance(number));
    });
  }

  // All of a thread's loads, or all of its stores, share one branch so that they are in flight together.
  template <class Action>
  void for_whole_and_partial_tiles(Action write) {
    line("    if (tile.is_whole) {{");
    write(true);
    line("    }} else {{");
    write(false);
    line("    }}");
  }

  void write_fold(std::size_t number, const Instruction& fold) {
    Selection inner(outer_.size());
    mark(fold.operands[0], inner);
    line("    {}<{}> fold{}[lanes];", fold.op->expression,
         device_type_name(program_.instructions[fold.operands[0]].type), number);
    line("    for (auto& total : fold{}) total = total.start();", number);
    for_whole_and_partial_tiles([&](bool whole) {
      line("#pragma unroll {}\n    for (Index turn = 0; turn < turns{}; ++turn) {{", whole ? 4 : 1, number);
      declare_packs(Opcode::load, inner);
      write_accesses(Opcode::load, inner, whole);
      write_lanes(inner, fmt::format("fold{}[lane].add(v{}, turn);", number, fold.operands[0]));
      line("    }}");
    });
  }

  void write_call(std::size_t number, const Instruction& call) {
    const Procedure* procedure = call.op->procedure;
    std::vector<std::string> arguments;
    for (std::size_t before = number - call.arity; before < number; ++before) {
      const Instruction& argument = program_.instructions[before];
      arguments.push_back(argument.opcode == Opcode::table ? fmt::format("memory{}", before)
                                                           : fmt::format("v{}", argument.operands[0]));
    }
    for (std::size_t result = 0; result < procedure->results.size(); ++result) {
      arguments.push_back(fmt::format("v{}_{}", number, result));
      line("      {} {}(0);", device_type_name(procedure->results[result]), arguments.back());
    }
    line("      const unsigned v{} = {}::run({});", number, procedure_name(procedure),
         fmt::join(arguments, ", "));
  }

  void write_lanes(const Selection& selection, std::string_view last_statement) {
    line("#pragma unroll\n    for (int lane = 0; lane < lanes; ++lane) {{");
    for (std::size_t number = 0; number < program_.instructions.size(); ++number) {
      if (!selection[number]) continue;
      const Instruction& instruction = program_.instructions[number];
      const auto assign = [&](const std::string& value) {
        line("      const {} v{} = {};", device_type_name(instruction.type), number, value);
      };
      if (instruction.opcode == Opcode::call) write_call(number, instruction);
      if (instruction.opcode == Opcode::call || instruction.opcode == Opcode::argument) continue;
      const std::string operands =
          fmt::format("{}", fmt::join(std::span(instruction.operands).first(instruction.arity), ", v"));
      switch (instruction.opcode) {
        default: break;
        case Opcode::result:
          assign(fmt::format("v{}_{}", operands, instruction.op->result));
          if (instruction.is_checked()) line("      if (v{0} != 0) failure{1} = v{0};", operands, number);
          break;
        case Opcode::load: assign(fmt::format("pack{}.lane[lane]", number)); break;
        case Opcode::fold: assign(fmt::format("fold{}[lane].value()", number)); break;
        case Opcode::position:
          assign(fmt::format("offset{0}{1} + tile.element(strides{0}, lane)", number, advance(number)));
          break;
        case Opcode::gather:
          assign(instruction.op == nullptr
                     ? fmt::format("memory{}[v{}]", number, operands)
                     : fmt::format("{}<{}>(v{}, memory{})", function_name(instruction.op),
                                   device_type_name(instruction.type), operands, number));
          break;
        case Opcode::store: line("      pack{}.lane[lane] = v{};", number, operands); break;
        case Opcode::apply:
          assign(fmt::format("{}<{}>(v{}{}{})", function_name(instruction.op),
                             device_type_name(instruction.type), operands,
                             instruction.op->has_memo ? fmt::format(", memo{}", number) : "",
                             instruction.is_checked() ? fmt::format(", invalid{}", number) : ""));
      }
    }
    line("      {}\n    }}", last_statement);
  }

  void write_body() {
    line("struct Body {{");
    write_fields();
    if (loop_.reducer != nullptr) {
      line("  using Element = {};", device_type_name(program_.instructions[loop_.reduced_value].type));
    }
    line("  __device__ __forceinline__ void operator()(const Tile& tile{}) const {{",
         loop_.reducer != nullptr ? ", Pack<Element>& result" : "");
    each(Opcode::apply, [&](std::size_t number, const Instruction& instruction) {
      if (instruction.is_checked()) line("    bool invalid{} = false;", number);
      if (instruction.op->has_memo) line("    Memo memo{};", number);
    });
    each(Opcode::result, [&](std::size_t number, const Instruction& instruction) {
      if (instruction.is_checked()) line("    unsigned failure{} = 0;", number);
    });
    each(Opcode::fold, [&](std::size_t number, const Instruction& fold) { write_fold(number, fold); });
    declare_packs(Opcode::load, outer_);
    declare_packs(Opcode::store, outer_);
    for_whole_and_partial_tiles([&](bool whole) { write_accesses(Opcode::load, outer_, whole); });
    write_lanes(outer_,
                loop_.reducer != nullptr ? fmt::format("result.lane[lane] = v{};", loop_.reduced_value) : "");
    for_whole_and_partial_tiles([&](bool whole) { write_accesses(Opcode::store, outer_, whole); });
    int flag = 0;
    for (std::size_t number = 0; number < program_.instructions.size(); ++number) {
      const Instruction& instruction = program_.instructions[number];
      if (!instruction.is_checked()) continue;
      line("    if ({0}{1}) flags[{2}] = {0}{1};",
           instruction.opcode == Opcode::result ? "failure" : "invalid", number, flag++);
    }
    line("  }}\n}};");
  }

  const Program& program_;
  const LoopStructure& loop_;
  Selection outer_;
  std::string text_;
  std::vector<const DeviceLibrary*> libraries_;
  std::vector<const ScalarOp*> ops_;
  std::vector<const Procedure*> procedures_;
};

}  // namespace

std::string generate_source(const Program& program) { return SourceWriter(program).write(); }

}  // namespace gpulab
