#include "interpreter.hpp"

#include <array>
#include <utility>

#include "core/dialect.hpp"
#include "core/error.hpp"
#include "core/host.hpp"

namespace gpulab::gateway {
namespace {

const gpulab_mx_api* attached = nullptr;

// The documented API cannot see Ctrl-C, so that takes effect when the call returns.
class MexHost : public Host {
 public:
  void print(std::string_view text) override { mx().print(std::string(text).c_str()); }

  void warn(std::string_view reason, std::string_view message) override {
    mx().destroy(ask("warn", 0, std::array{make_text(fmt::format("gpulab:{}", reason)), make_text(message)}));
  }

  void warn_singular(double rcond) override {
    mx().destroy(ask("warn_singular", 0, std::array{make_number(rcond)}));
  }

  SourceLine current_line() override {
    Mx answers = ask("line", 6);
    const std::vector<Mx> parts = items_of(answers);
    SourceLine line{text_of(parts[0]),
                    text_of(parts[1]),
                    static_cast<int>(*static_cast<const double*>(MxInfo(parts[2]).elements)),
                    text_of(parts[3]),
                    text_of(parts[4]),
                    text_of(parts[5])};
    mx().destroy(answers);
    return line;
  }
};

gpulab_mx_info like(gpulab_mx_kind kind, const Shape& shape) {
  gpulab_mx_info info{};
  info.kind = kind;
  info.rank = std::ssize(shape.extents());
  info.extents = shape.extents().data();
  return info;
}

}  // namespace

const gpulab_mx_api& mx() { return *attached; }

void attach(const gpulab_mx_api& api) {
  if (std::exchange(attached, &api) != nullptr) return;
  set_host(*new MexHost);
  Mx answers = ask("octave_release", 1);
  set_octave_release(static_cast<int>(*static_cast<const double*>(MxInfo(items_of(answers)[0]).elements)));
  mx().destroy(answers);
}

MxInfo::MxInfo(Mx array) : gpulab_mx_info() { mx().inspect(array, this); }

ElementType MxInfo::element_type() const {
  const auto part = static_cast<ElementType>(type);
  return is_complex != 0 ? complex_of(part) : part;
}

Mx make_array(gpulab_mx_kind kind, ElementType type, const Shape& shape, std::int64_t entries) {
  gpulab_mx_info info = like(kind, shape);
  info.type = static_cast<std::int32_t>(real_of(type));
  info.is_complex = is_complex(type) ? 1 : 0;
  return mx().make(&info, entries, nullptr);
}

Mx make_number(double number) {
  Mx array = make_array(GPULAB_MX_FULL, ElementType::float64, {1, 1});
  *static_cast<double*>(MxInfo(array).elements) = number;
  return array;
}

Mx make_text(std::string_view text) { return mx().make_text(std::string(text).c_str()); }

Mx make_cells(std::span<const Mx> items, const Shape& shape) {
  const gpulab_mx_info info = like(GPULAB_MX_CELLS, shape);
  Mx cells = mx().make(&info, 0, nullptr);
  for (std::int64_t index = 0; index < shape.count(); ++index) mx().set_item(cells, index, 0, items[index]);
  return cells;
}

Mx make_cells(std::span<const Mx> items) { return make_cells(items, {1, std::ssize(items)}); }

Mx make_structs(std::span<const std::string> fields, std::span<const Mx> items, const Shape& shape) {
  std::vector<const char*> names;
  for (const std::string& field : fields) names.push_back(field.c_str());
  gpulab_mx_info info = like(GPULAB_MX_STRUCTS, shape);
  info.field_count = static_cast<std::int32_t>(fields.size());
  Mx structs = mx().make(&info, 0, names.data());
  for (std::int64_t at = 0; at < std::ssize(items); ++at)
    mx().set_item(structs, at / info.field_count, static_cast<std::int32_t>(at % info.field_count),
                  items[at]);
  return structs;
}

std::string text_of(Mx text) {
  std::string result;
  const auto take = [](void* into, const char* characters) { *static_cast<std::string*>(into) = characters; };
  mx().read_text(text, take, &result);
  return result;
}

std::vector<Mx> items_of(Mx cells_or_structs) {
  const MxInfo info(cells_or_structs);
  const std::int64_t count = info.shape().count();
  const std::int32_t fields = info.kind == GPULAB_MX_CELLS ? 1 : info.field_count;
  std::vector<Mx> items;
  for (std::int64_t index = 0; index < count; ++index) {
    for (std::int32_t field = 0; field < fields; ++field) {
      Mx item = mx().item(cells_or_structs, index, field);
      items.push_back(item != nullptr ? item : make_array(GPULAB_MX_FULL, ElementType::float64, {}));
    }
  }
  return items;
}

std::vector<std::string> fields_of(Mx structs) {
  std::vector<std::string> names(MxInfo(structs).field_count);
  for (std::int32_t field = 0; field < std::ssize(names); ++field)
    names[field] = mx().field_name(structs, field);
  return names;
}

// Nothing is destroyed by a destructor, since the host frees it too when Ctrl-C unwinds the call.
Mx ask(std::string_view question, int count, std::span<const Mx> details, Mx subject) {
  std::array inputs = {make_text(question), make_number(count), make_cells(details), subject};
  std::array<Mx, 2> outputs{};
  mx().call("gpulab_answer", subject != nullptr ? 4 : 3, inputs.data(), 2, outputs.data());
  for (Mx input : std::span(inputs).first(3)) mx().destroy(input);
  const auto [exception, answers] = outputs;
  if (MxInfo(exception).kind != GPULAB_MX_FULL) throw HostError(text_of(answers), exception);
  mx().destroy(exception);
  return answers;
}

}  // namespace gpulab::gateway
