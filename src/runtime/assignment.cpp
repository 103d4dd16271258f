#include "runtime/assignment.hpp"

#include "runtime/position_type.hpp"
#include "runtime/routine.hpp"
#include "runtime/window_cutter.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view scatter_cuh;
}

namespace {

constexpr DeviceLibrary scatter_library{&embedded::scatter_cuh};

class Scatter final : public Routine {
 public:
  Scatter(std::string function, std::int64_t count, std::int64_t step)
      : function_(std::move(function)), count_(count), step_(step) {}

  std::shared_ptr<Routine> clone() const override {
    return std::make_shared<Scatter>(function_, count_, step_);
  }

 private:
  void compute(Operands& operands) override {
    run_kernel(scatter_library, function_, threads_over(count_),
               {operands.modify(0, 0), operands.read(1), operands.read(2), count_, step_});
  }

  bool keeps_nan(std::size_t input) const override { return input != 1; }

  std::string function_;
  std::int64_t count_;
  std::int64_t step_;
};

}  // namespace

Array assign_at(const Array& target, const Array& positions, const Array& value) {
  if (positions.count() == 0) return target;
  const std::array inputs = {
      target,
      positions.node().is_pending() ? narrow_positions(positions, position_type(target.count())) : positions,
      value.constant() != nullptr ? filled(*value.constant()) : value};
  const ResultType result{target.type(), target.shape()};
  const auto scatter = std::make_shared<Scatter>(
      fmt::format("scatter<{}, {}>", device_type_name(inputs[2].type()), device_type_name(inputs[1].type())),
      inputs[1].count(), inputs[2].count() == 1 ? 0 : 1);
  return std::move(Routine::record(scatter, inputs, {&result, 1}, Variant::overwrites).front());
}

Array assign(const Array& target, const Layout& region, const Array& value) {
  const std::int64_t count = region.count();
  if (value.count() != count) return assign(target, region, expand(value, {count, 1}));
  if (count == target.count() && region == Layout::dense(count)) return view(value, region, target.shape());
  require_elements(target.node());
  require_elements(value.node());
  Array result(
      *new Node(NodeKind::update, target.type(), target.count(), std::array{&target.node(), &value.node()}),
      target.shape());
  result.node().layout = region;
  note_recorded(result.node());
  return result;
}

}  // namespace gpulab
