// Writes a program as a struct, Body, whose fields are the parameters and whose functions a skeleton in
// kernels/ calls.
#include <algorithm>

#include "codegen/scopes.hpp"
#include "codegen/stage.hpp"
#include "ir/procedure.hpp"

namespace gpulab::embedded {
extern const std::string_view types_cuh, quick_cuh, run_cuh, tile_cuh, map_cuh, reduce_cuh, stencil_cuh;
}

namespace gpulab::codegen {
namespace {

class SourceWriter {
 public:
  explicit SourceWriter(const Program& program)
      : program_(program), loop_(program.loop), all_(program.instructions) {}

  std::string write() {
    text_.source = embedded::types_cuh;
    text_.line("using Index = int{0};\nusing Unsigned = uint{0};", loop_.is_wide ? 64 : 32);
    text_.source += embedded::run_cuh;
    if (loop_.skeleton == Skeleton::reduce) text_.source += embedded::quick_cuh;
    for (const Instruction& instruction : all_) define(instruction);
    text_.line("namespace generated {{");
    write_skeleton();
    if (loop_.skeleton == Skeleton::reduce) write_totals();
    const std::size_t start = text_.source.size();
    text_.line("struct Body {{");
    write_fields();
    write_state();
    write_terms();
    write_by_stage("class Sink", "run(const Tile& tile, ThreadState& state, Kept* kept, Sink& sink)",
                   [&](int stage) { write_stage(program_, stage, text_); });
    if (loop_.skeleton == Skeleton::stencil)
      write_by_stage("class Shared", "publish(const Kept& kept, const Shared& shared)",
                     [&](int stage) { write_publishing(stage); });
    if (loop_.skeleton == Skeleton::reduce) {
      write_by_stage(
          "class Total",
          "conclude(const Total& totals, ThreadState& state, int which, Index element, bool writes)",
          [&](int stage) { write_conclusion(stage); });
    }
    text_.line("}};");
    indent_from(start);
    text_.line(R"(}}
extern "C" __global__ void __launch_bounds__(generated::block_threads{}) fused(const generated::Body body) {{
  wait_for_earlier_kernel();
  generated::run_skeleton(body);
}})",
               loop_.least_blocks > 0 ? fmt::format(", {}", loop_.least_blocks) : "");
    return std::move(text_.source);
  }

 private:
  void write_skeleton() {
    text_.line("constexpr int rank = {}, stages = {}, lanes = {}, spread = {};", loop_.rank, loop_.stages,
               loop_.lanes, loop_.spread);
    text_.line("constexpr bool is_ragged = {}, crosses_rows = {};", loop_.is_ragged, loop_.crosses_rows);
    text_.source += embedded::tile_cuh;
    switch (loop_.skeleton) {
      case Skeleton::map:
        text_.line("constexpr bool repeats = {}, moves_packs = {};\n{}", loop_.repeats, loop_.moves_packs,
                   embedded::map_cuh);
        break;
      case Skeleton::reduce:
        text_.line("constexpr int run_length = {}, fixed_team = {};", loop_.run_length, loop_.fixed_team);
        text_.line("constexpr bool tries_quickly = {};", loop_.tries_quickly);
        text_.line("constexpr bool along_first_axis = {}, is_split = {}, fills_kept_tiles = {};",
                   loop_.along_first_axis, loop_.is_split, loop_.fills_kept_tiles);
        text_.line("constexpr int leading_axes = {}, halves = {}, batch = {}, kept_tiles = {};\n{}",
                   loop_.leading_axes, loop_.halves, loop_.batch, loop_.kept_tiles, embedded::reduce_cuh);
        break;
      case Skeleton::stencil:
        text_.line("constexpr int halo_left = {}, halo_above = {};", loop_.halo[0], loop_.halo[1]);
        text_.line("constexpr int inner_width = {}, inner_height = {}, published_bytes = {};\n{}",
                   loop_.inner[0], loop_.inner[1], published_bytes(), embedded::stencil_cuh);
    }
  }

  int published_bytes() const {
    int most = 0;
    for (int stage = 1; stage < loop_.stages; ++stage) {
      const std::vector<int> offsets = shared_offsets(program_, stage);
      for (std::size_t number = 0; number < offsets.size(); ++number) {
        if (offsets[number] >= 0)
          most = std::max(most, offsets[number] + static_cast<int>(size_of(all_[number].type)));
      }
    }
    return most;
  }

  void define(const Instruction& instruction) {
    if (instruction.reducer != nullptr) text_.include(instruction.reducer->library);
    if (instruction.op == nullptr) return;
    if (instruction.op->procedure != nullptr) return text_.define(*instruction.op->procedure);
    if (instruction.opcode == Opcode::fold) return text_.include(instruction.op->library);
    text_.define(*instruction.op, instruction.arity, instruction.opcode == Opcode::table_read);
  }

  std::vector<std::size_t> totals_in(int stage) const {
    std::vector<std::size_t> totals;
    for (std::size_t number = 0; number < all_.size(); ++number) {
      if (all_[number].opcode == Opcode::total && all_[number].stage == stage) totals.push_back(number);
    }
    return totals;
  }

  void write_totals() {
    for (int stage = 0; stage < loop_.stages; ++stage) {
      std::vector<std::string> reducers;
      for (const std::size_t total : totals_in(stage))
        reducers.push_back(
            fmt::format("{}<{}>", all_[total].reducer->name, device_type_name(all_[total].type)));
      text_.line("template <> struct TotalsOf<{}> {{ using Type = Totals<{}>; }};", stage,
                 fmt::join(reducers, ", "));
    }
  }

  void write_fields() {
    for (std::size_t number = 0; number < program_.fields.size(); ++number) {
      const Field& field = program_.fields[number];
      text_.line("{}{} {}{};",
                 field.kind == Field::Kind::untyped_pointer ? "void" : device_type_name(field.type),
                 field.kind == Field::Kind::value ? "" : "*",
                 field.name != nullptr ? field.name : fmt::format("p{}", number),
                 field.length > 0 ? fmt::format("[{}]", field.length) : "");
    }
  }

  static bool is_result(const Instruction& instruction) {
    return instruction.opcode == Opcode::total_value || instruction.opcode == Opcode::total_position;
  }

  // A thread's state lasts for the whole kernel. What is kept belongs to one of its tiles.
  void write_state() {
    std::string members;
    std::string kept;
    std::string reports;
    std::vector<std::uint16_t> flags;
    for (std::size_t number = 0; number < all_.size(); ++number) {
      const Instruction& instruction = all_[number];
      const std::string_view type = device_type_name(instruction.type);
      if (instruction.is_kept) kept += fmt::format("Pack<{}> v{};\n", type, number);
      if (is_result(instruction)) members += fmt::format("{} v{}[results_per_slot];\n", type, number);
      if (instruction.flag == none || std::ranges::count(flags, instruction.flag) > 0) continue;
      flags.push_back(instruction.flag);
      members += fmt::format("{} failure{};\n", instruction.opcode == Opcode::output ? "unsigned" : "bool",
                             instruction.flag);
      reports += fmt::format("if (state.failure{0}) flags[{0}] = state.failure{0};\n", instruction.flag);
    }
    text_.line("struct ThreadState {{\n{}}};\nstruct Kept {{\n{}}};", members, kept);
    text_.line("__device__ __forceinline__ void report(const ThreadState& state) const {{\n{}}}", reports);
  }

  void write_terms() {
    for (std::size_t number = 0; number < program_.addressings.size(); ++number) {
      const Terms& terms = program_.addressings[number];
      std::string sum = "0";
      std::uint32_t field = terms.field;
      for (int axis = 0; axis < loop_.rank; ++axis) {
        if ((terms.unit_axes >> axis & 1) != 0) sum += fmt::format(" + point.at[{}]", axis);
        if ((terms.axes >> axis & 1) != 0) sum += fmt::format(" + point.at[{}] * p{}", axis, field++);
      }
      if (terms.ends_with_turn != 0) sum += fmt::format(" + turn * p{}", field);
      text_.line("__device__ Index position{}(const Point& point, Index turn = 0) const {{ return {}; }}",
                 number, sum);
    }
    for (std::size_t number = 0; number < program_.conditions.size(); ++number) {
      const Terms& terms = program_.conditions[number];
      std::vector<std::string> tests;
      for (int axis = 0; axis < loop_.rank; ++axis) {
        const std::size_t field = terms.field + 2 * tests.size();
        if ((terms.axes >> axis & 1) != 0)
          tests.push_back(
              fmt::format("(Unsigned(point.at[{}] - p{}) < Unsigned(p{}))", axis, field, field + 1));
      }
      text_.line("__device__ bool inside{}(const Point& point) const {{ return {}; }}", number,
                 fmt::join(tests, " & "));
    }
  }

  template <class Write>
  void write_by_stage(std::string_view type, std::string_view signature, Write write) {
    text_.line("template <int stage, {}>\n__device__ __forceinline__ void {} const {{", type, signature);
    for (int stage = 0; stage < loop_.stages; ++stage) {
      text_.line("if constexpr (stage == {}) {{", stage);
      write(stage);
      text_.line("}}");
    }
    text_.line("}}");
  }

  void write_publishing(int stage) {
    const std::vector<int> offsets = shared_offsets(program_, stage + 1);
    for (std::size_t number = 0; number < offsets.size(); ++number) {
      if (offsets[number] >= 0)
        text_.line("shared.template at<{}>({}) = kept.v{}.lane[0];", device_type_name(all_[number].type),
                   offsets[number], number);
    }
  }

  void write_conclusion(int stage) {
    std::string path = "totals";
    for (const std::size_t total : totals_in(stage)) {
      for (std::size_t number = 0; number < all_.size(); ++number) {
        const Instruction& user = all_[number];
        if (is_result(user) && user.operands[0] == total)
          text_.line("state.v{}[which] = {}.first.{};", number, path,
                     user.opcode == Opcode::total_value ? "value()" : "position() + 1");
        if (user.opcode == Opcode::store_result && all_[user.operands[0]].operands[0] == total)
          text_.line("if (writes) p{}[element] = state.v{}[which];", user.field, user.operands[0]);
      }
      path += ".rest";
    }
  }

  // For those who read it in gpulab.explain.
  void indent_from(std::size_t start) {
    const std::string flat = text_.source.substr(start);
    text_.source.resize(start);
    std::size_t depth = 0;
    for (std::size_t end = 0, begin = 0; (end = flat.find('\n', begin)) != std::string::npos;
         begin = end + 1) {
      const std::string_view line = std::string_view(flat).substr(begin, end - begin);
      if (line.starts_with('}')) --depth;
      if (!line.empty()) text_.line("{:{}}{}", "", line.starts_with('#') ? 0 : 2 * depth, line);
      if (line.ends_with('{')) ++depth;
    }
  }

  const Program& program_;
  const LoopStructure& loop_;
  const std::vector<Instruction>& all_;
  Text text_;
};

}  // namespace

std::string generate_source(const Program& program) { return SourceWriter(program).write(); }

}  // namespace gpulab::codegen
