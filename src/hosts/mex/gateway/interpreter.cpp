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
                    static_cast<int>(*static_cast<const double*>(View(parts[2]).elements)),
                    text_of(parts[3]),
                    text_of(parts[4]),
                    text_of(parts[5])};
    mx().destroy(answers);
    return line;
  }
};

gpulab_mx_view like(gpulab_mx_kind kind, const Shape& shape) {
  gpulab_mx_view view{};
  view.kind = kind;
  view.rank = std::ssize(shape.extents());
  view.extents = shape.extents().data();
  return view;
}

}  // namespace

const gpulab_mx_api& mx() { return *attached; }

void attach(const gpulab_mx_api& api) {
  if (std::exchange(attached, &api) != nullptr) return;
  set_host(*new MexHost);
  Mx answers = ask("octave_release", 1);
  set_octave_release(static_cast<int>(*static_cast<const double*>(View(items_of(answers)[0]).elements)));
  mx().destroy(answers);
}

View::View(Mx array) : gpulab_mx_view() { mx().view(array, this); }

ElementType View::element_type() const {
  const auto part = static_cast<ElementType>(type);
  return is_complex != 0 ? complex_of(part) : part;
}

Mx make_array(gpulab_mx_kind kind, ElementType type, const Shape& shape, std::int64_t entries) {
  gpulab_mx_view view = like(kind, shape);
  view.type = static_cast<std::int32_t>(real_of(type));
  view.is_complex = is_complex(type) ? 1 : 0;
  return mx().make(&view, entries, nullptr);
}

Mx make_number(double number) {
  Mx array = make_array(GPULAB_MX_FULL, ElementType::float64, {1, 1});
  *static_cast<double*>(View(array).elements) = number;
  return array;
}

Mx make_text(std::string_view text) { return mx().make_text(std::string(text).c_str()); }

Mx make_cells(std::span<const Mx> items, const Shape& shape) {
  const gpulab_mx_view view = like(GPULAB_MX_CELLS, shape);
  Mx cells = mx().make(&view, 0, nullptr);
  for (std::int64_t index = 0; index < shape.count(); ++index) mx().set_item(cells, index, 0, items[index]);
  return cells;
}

Mx make_cells(std::span<const Mx> items) { return make_cells(items, {1, std::ssize(items)}); }

Mx make_structs(std::span<const std::string> fields, std::span<const Mx> items, const Shape& shape) {
  std::vector<const char*> names;
  for (const std::string& field : fields) names.push_back(field.c_str());
  gpulab_mx_view view = like(GPULAB_MX_STRUCTS, shape);
  view.field_count = static_cast<std::int32_t>(fields.size());
  Mx structs = mx().make(&view, 0, names.data());
  for (std::int64_t at = 0; at < std::ssize(items); ++at)
    mx().set_item(structs, at / view.field_count, static_cast<std::int32_t>(at % view.field_count),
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
  const View view(cells_or_structs);
  const std::int64_t count = view.shape().count();
  const std::int32_t fields = view.kind == GPULAB_MX_CELLS ? 1 : view.field_count;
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
  std::vector<std::string> names(View(structs).field_count);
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
  if (View(exception).kind != GPULAB_MX_FULL) throw HostError(text_of(answers), exception);
  mx().destroy(exception);
  return answers;
}

}  // namespace gpulab::gateway
