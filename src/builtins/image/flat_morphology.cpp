// Erosion and dilation by a flat neighbourhood, and what is made of the two.
#include <algorithm>

#include "array/elementwise.hpp"
#include "array/image/sliding.hpp"
#include "array/slices.hpp"
#include "array/workspace.hpp"
#include "builtins/image/image_arguments.hpp"
#include "runtime/assignment.hpp"
#include "runtime/evaluation.hpp"

namespace gpulab {
namespace {

WindowTaps read_flat_element(const Call& call, const Value& value) {
  const bool is_real = !is_text(value) && has_elements(value) && !is_complex(type_of(value));
  std::vector<double> mask = is_real ? numbers_of(value) : std::vector<double>();
  if (!is_real || !std::ranges::all_of(mask, [](double x) { return x == 0 || x == 1; }))
    fail("call:badArgument", "{}: a neighbourhood must be a strel, or an array of zeros and ones", call.name);
  if (std::ranges::count(mask, 1) == 0) decline("an empty neighbourhood");
  return {shape_of(value), std::move(mask)};
}

// By how many of the neighbourhood's reaches the result is larger than the image.
enum class MorphGrowth : std::int8_t { valid = -1, same = 0, full = 1 };

// Without `outside`, what lies there has no say.
Array morph_image(const Array& image, WindowTaps mask, WindowBlend blend,
                  MorphGrowth growth = MorphGrowth::same, const std::optional<Scalar>& outside = {}) {
  if (image.count() == 0) {
    if (growth != MorphGrowth::same) decline("another shape of an empty image");
    return image;
  }
  const bool dilates = blend == WindowBlend::greatest;
  if (dilates) std::ranges::reverse(mask.weights);
  WindowPositions positions{image.shape(), {}};
  std::vector<WindowTaps> factors;
  for (std::size_t k = 0; k < mask.shape.rank(); ++k) {
    const std::int64_t reach = mask.shape[k] - 1;
    const auto more = static_cast<std::int64_t>(growth) * reach;
    positions.shape = positions.shape.with(k, std::max<std::int64_t>(image.shape()[k] + more, 0));
    positions.before.push_back((reach + more + (dilates ? 1 : 0)) / 2);
    factors.push_back(WindowTaps::along(k, std::vector(reach + 1, 1.0)));
  }
  if (std::ranges::count(mask.weights, 0) > 0) factors = {std::move(mask)};
  const Surround surround{Surround::Rule::value, outside.value_or(neutral_value(blend, image.type()))};
  return slide_window(image, blend, std::move(factors), positions, surround, image.type());
}

Array opened_image(const Array& image, const WindowTaps& mask) {
  return morph_image(morph_image(image, mask, WindowBlend::least), mask, WindowBlend::greatest);
}

// The image has a margin of zeros, half as wide as the neighbourhood, along each of its own dimensions.
Array closed_whole(const Array& image, const WindowTaps& mask) {
  const Scalar zero = Scalar::of(image.type(), 0);
  WindowPositions margin{image.shape(), {}};
  WindowPositions middle{image.shape(), {}};
  std::int64_t centre = 0;
  for (std::size_t k = 0; k < mask.shape.rank(); ++k) {
    const std::int64_t width = k < image.shape().rank() ? (mask.shape[k] + 1) / 2 : 0;
    margin.shape = margin.shape.with(k, image.shape()[k] + 2 * width);
    margin.before.push_back(width);
    middle.before.push_back(-width);
    centre += (mask.shape[k] - 1) / 2 * mask.shape.stride(k);
  }
  // A neighbourhood that holds its own centre meets the margin whenever it reaches beyond it.
  if (mask.weights[centre] != 0 && mask.shape.rank() <= image.shape().rank()) {
    const Array dilated = morph_image(image, mask, WindowBlend::greatest, MorphGrowth::full, zero);
    return morph_image(dilated, mask, WindowBlend::least, MorphGrowth::valid);
  }
  const auto part = [&](const Array& array, const WindowPositions& positions) {
    return slide_window(array, WindowBlend::greatest, {}, positions, {Surround::Rule::value, zero},
                        array.type());
  };
  const Array dilated = morph_image(part(image, margin), mask, WindowBlend::greatest);
  return part(morph_image(dilated, mask, WindowBlend::least), middle);
}

// Round a narrow image that margin outweighs it, so such an image goes in pieces along its length.
Array closed_image(const Array& image, const WindowTaps& mask) {
  if (image.count() == 0) return image;
  const Shape& shape = image.shape();
  const std::size_t axis = std::ranges::max_element(shape.extents()) - shape.extents().begin();
  double growth = 1;
  for (std::size_t k = 0; k < shape.rank(); ++k)
    growth *= 1 + static_cast<double>(k == axis ? 0 : mask.shape[k] - 1) / static_cast<double>(shape[k]);
  const std::int64_t length = shape[axis];
  const std::int64_t halo = mask.shape[axis];
  const std::size_t own_line_bytes = image.bytes() / length;
  const auto line_bytes = static_cast<std::size_t>(3 * growth * static_cast<double>(own_line_bytes));
  const std::int64_t step = std::max(piece_length(length, line_bytes, 2 * image.bytes()), halo);
  if (step >= length) return closed_whole(image, mask);
  Array result = filled(Scalar::of(image.type(), 0), shape);
  for (std::int64_t first = 0; first < length; first += step) {
    const std::int64_t own = std::min(step, length - first);
    const std::int64_t before = std::min(halo, first);
    const Array part = slice(image, axis, first - before, before + std::min(own + halo, length - first));
    Layout position(first * shape.stride(axis));
    position.append({own * shape.stride(axis), 1});
    position.append({shape.count() / shape.stride(axis + 1), shape.stride(axis + 1)});
    result = assign(result, position, slice(closed_whole(part, mask), axis, before, own));
    evaluate(result);
  }
  return result;
}

// The first argument says whether Octave's image package is loaded.
template <WindowBlend blend>
void erode_or_dilate(Call& call) {
  const Array image = real_image_argument(call, call[1]);
  WindowTaps mask = read_flat_element(call, call[2]);
  MorphGrowth growth = MorphGrowth::same;
  for (const Value& option : call.arguments.subspan(3)) {
    const auto word = image_word(call, option, {"same", "full", "valid", "notpacked", "ispacked"});
    if (word == "ispacked") decline("packed images");
    if (word == "notpacked") continue;
    growth = word == "full" ? MorphGrowth::full : word == "valid" ? MorphGrowth::valid : MorphGrowth::same;
  }
  const bool is_even = std::ranges::any_of(mask.shape.extents(), [](std::int64_t n) { return n % 2 == 0; });
  // The package's result is then shifted by a pixel.
  if (growth == MorphGrowth::full && is_even && real_scalar(call[0]) == 1)
    decline("'full' with a neighbourhood of even size");
  call.give(morph_image(image, std::move(mask), blend, growth));
}

Array image_less(const Array& first, const Array& second) {
  return first.type() == ElementType::logical ? first > second : first - second;
}

void open_or_close(Call& call) {
  const Array image = real_image_argument(call, call[0]);
  const WindowTaps mask = read_flat_element(call, call[1]);
  if (call.name == "imopen") return call.give(opened_image(image, mask));
  if (call.name == "imclose") return call.give(closed_image(image, mask));
  call.give(call.name == "imtophat" ? image_less(image, opened_image(image, mask))
                                    : image_less(closed_image(image, mask), image));
}

const Family flat_morphology_family{
    behind_method_file("imerode", 3, any_number, erode_or_dilate<WindowBlend::least>),
    behind_method_file("imdilate", 3, any_number, erode_or_dilate<WindowBlend::greatest>),
    behind_method_file("imopen", 2, 2, open_or_close),
    behind_method_file("imclose", 2, 2, open_or_close),
    behind_method_file("imtophat", 2, 2, open_or_close),
    behind_method_file("imbothat", 2, 2, open_or_close),
};

}  // namespace
}  // namespace gpulab
