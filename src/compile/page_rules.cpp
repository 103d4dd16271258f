// The table of rules that turns a call for one page into the same for all pages.
#include <algorithm>
#include <cmath>

#include "array/elementwise_rows.hpp"
#include "builtins/arguments.hpp"
#include "compile/batch.hpp"
#include "compile/pages.hpp"
#include "core/name_list.hpp"

namespace gpulab::compile {
namespace {

// `before` is the argument between the array and the dimension, where there is one, and NaN stands for [].
void along_dimension(const Batch& batch, std::optional<double> before) {
  std::vector<Value> values = batch.values();
  const std::size_t position = before ? 2 : 1;
  const Shape shape = batch.shape();
  if (!batch.pages_only_first() || values.size() > position + 1 || shape.is_scalar()) refuse_pages();
  // diff(x, 2) may go on to the next dimension, and circshift(x, [1 2]) has two.
  if (values.size() == 2 && before &&
      (is_text(values[1]) || shape_of(values[1]).count() > 1 ||
       (batch.function.name == "diff" && batch.arguments[1].number() != 1)))
    refuse_pages();
  if (values.size() < position)
    values.push_back(std::isnan(*before) ? empty_matrix().value : number(*before));
  if (values.size() == position) values.push_back(whole(shape.first_non_singleton() + 1));
  if (is_option(values.back(), "all")) {
    call_pure(batch.function, all(first_pages(batch.arguments)));
    values.front() = batch.columns();
    values.back() = number(1);
  }
  const auto dimension = Item(values.back()).number();
  if (dimension != 1 && dimension != 2) refuse_pages();
  batch.give(batch.function.name, values);
}

void extreme(const Batch& batch) {
  batch.arguments.size() == 2 ? batch.give_as_it_is() : along_dimension(batch, NAN);
}

void circshift(const Batch& batch) {
  if (batch.arguments.size() < 2 || !batch.pages_only_first()) refuse_pages();
  const bool has_two = batch.arguments.size() == 2 && page_shape(batch.arguments[1]).count() == 2;
  has_two ? batch.give_as_it_is() : along_dimension(batch, 0);
}

void shift_centre(const Batch& batch) {
  if (batch.arguments.size() > 1) return along_dimension(batch, {});
  const Value down =
      function_named(batch.function.name)(std::vector<Value>{batch.arguments[0].value, number(1)}).front();
  batch.give(batch.function.name, {down, number(2)});
}

void in_page_form(const Batch& batch) {
  if (batch.outputs > 1 || batch.arguments.size() != (batch.function.name.starts_with('m') ? 2 : 1))
    refuse_pages();
  std::ranges::for_each(batch.arguments, page_shape);
  batch.give("page" + batch.function.name, batch.values());
}

void of_matrices(const Batch& batch) {
  const auto is_size = [](const Item& item) { return page_shape(item).count() <= 2 && !is_paged(item); };
  if (batch.arguments.size() > 3 || !std::ranges::all_of(batch.arguments.subspan(1), is_size)) refuse_pages();
  batch.give_as_it_is();
}

void mpower(const Batch& batch) {
  if (!std::ranges::all_of(batch.arguments, &Shape::is_scalar, page_shape)) refuse_pages();
  batch.give("power", batch.values());
}

void conv2(const Batch& batch) {
  if (batch.arguments.size() < 2 || !batch.pages_only_first() ||
      (batch.arguments.size() > 2 && !is_text(batch.arguments[2].value)))
    refuse_pages();
  batch.give("convn", batch.values());
}

void join(const Batch& batch) {
  std::vector<Value> parts = batch.values();
  for (std::size_t part = 0; part < parts.size(); ++part)
    parts[part] = on_every_page(batch.arguments[part], page_shape(batch.arguments[part]), batch.count);
  batch.give(batch.function.name, parts);
}

void reshape(const Batch& batch) {
  if (!batch.pages_only_first()) refuse_pages();
  batch.give_reshaped(pages_in(batch.arguments[0]));
}

void norm(const Batch& batch) {
  const std::vector<Value> values = batch.values();
  const bool is_frobenius = values.size() == 2 && is_option(values[1], "fro");
  const double order = values.size() == 2 && !is_frobenius ? batch.arguments[1].number().value_or(0) : 2;
  if (values.size() > 2 || order < 1 || !(is_frobenius || batch.shape().is_vector()) ||
      !is_float(type_of(values[0])))
    refuse_pages();
  batch.give("vecnorm", {batch.columns(), number(order), number(1)});
}

void dot(const Batch& batch) {
  if (batch.arguments.size() != 2) refuse_pages();
  const Shape other = page_shape(batch.arguments[1]);
  const Shape shape = batch.shape().is_vector() ? Shape{batch.shape().count(), 1} : batch.shape();
  if (other != batch.shape() && !(other.is_vector() && Shape{other.count(), 1} == shape)) refuse_pages();
  batch.give("dot", {on_every_page(batch.arguments[0], shape, batch.count),
                     on_every_page(batch.arguments[1], shape, batch.count), number(1)});
}

void diagonal(const Batch& batch) {
  const Shape shape = batch.shape();
  if (batch.arguments.size() > 1 || shape[0] != shape[1]) refuse_pages();
  const std::vector<Value> subscripts = {
      batch.columns(), Range{1, static_cast<double>(shape[0] + 1), shape[0]}, number(1), ":"};
  if (batch.function.name == "diag") return batch.give("index", subscripts);
  batch.give("sum", {function_named("index")(subscripts).front(), number(1)});
}

void index(const Batch& batch) {
  const std::span<const Item> subscripts = batch.arguments.subspan(1);
  std::vector<Value> values;
  if (is_paged(batch.arguments[0])) {
    values = page_subscripts(subscripts);
    values.insert(values.begin(), subscripts.size() == 1 ? batch.columns() : pages_in(batch.arguments[0]));
  } else {
    values = batch.values();
    if (subscripts.size() != 1 || type_of(values[1]) == ElementType::logical ||
        !batch.arguments[0].is_on_device())
      refuse_pages();
  }
  batch.give_reshaped(to_array(function_named("index")(values).front()));
}

void cast(const Batch& batch) {
  Items arguments = first_pages(batch.arguments);
  if (!is_paged(batch.arguments[0]))
    return call_pure(batch.function, all(arguments), batch.outputs, batch.results);
  arguments[0].value = batch.arguments[0].value;
  const Item converted = call_pure(batch.function, all(arguments));
  if (converted.as<Array>() == nullptr) refuse_pages();
  batch.results.push_back(paged(*converted.as<Array>()));
}

void ask_first_page(const Batch& batch) {
  const bool is_constructor = batch.function.on_device != nullptr;
  if (is_constructor && std::ranges::any_of(batch.arguments.first(batch.arguments.size() - 1), is_paged))
    refuse_pages();
  if (is_constructor && batch.arguments.size() == 1) refuse_pages();
  call_pure(batch.function, all(first_pages(batch.arguments)), batch.outputs, batch.results);
}

void each_element(const Batch& batch) { batch.give_as_it_is(); }

struct Rule {
  std::string_view names;
  void (*apply)(const Batch&);
};

constexpr Rule rules[] = {
    {"sum prod mean cumsum cumprod any all median sort flip",
     [](const Batch& batch) { along_dimension(batch, {}); }},
    {"fft ifft", [](const Batch& batch) { along_dimension(batch, NAN); }},
    {"var std", [](const Batch& batch) { along_dimension(batch, 0); }},
    {"diff", [](const Batch& batch) { along_dimension(batch, 1); }},
    {"vecnorm", [](const Batch& batch) { along_dimension(batch, 2); }},
    {"max min", extreme},
    {"circshift", circshift},
    {"fftshift ifftshift", shift_centre},
    {"mtimes mldivide mrdivide inv transpose ctranspose", in_page_form},
    {"fft2 ifft2 fliplr flipud repmat", of_matrices},
    {"mpower", mpower},
    {"conv2", conv2},
    {"horzcat vertcat", join},
    {"reshape squeeze", reshape},
    {"norm", norm},
    {"dot", dot},
    {"diag trace", diagonal},
    {"index", index},
    {"cast", cast},
    {"zeros ones eye nan NaN inf Inf true false class underlyingType isa isfloat isinteger islogical "
     "isnumeric isgpuarray isrow iscolumn isvector ismatrix issquare rows columns",
     ask_first_page},
    {"double single logical int8 int16 int32 int64 uint8 uint16 uint32 uint64 uplus real imag conj abs angle "
     "power complex",
     each_element}};

// The others treat an array as real if all of it is, which one page may be and another not.
bool takes_complex_pages(const Batch& batch) {
  const std::string& name = batch.function.name;
  const double exponent = batch.arguments.back().number().value_or(0.5);
  if (name == "power" || name == "mpower") return exponent == std::floor(exponent);
  return list_has(
      "plus minus times rdivide ldivide uminus uplus real imag conj abs exp sin cos sinh cosh tanh eq "
      "ne isnan isinf isfinite double single sum prod mean cumsum cumprod diff flip fliplr flipud fft "
      "ifft fft2 ifft2 fftshift ifftshift circshift mtimes mldivide mrdivide inv transpose ctranspose "
      "repmat conv2 horzcat vertcat reshape squeeze norm vecnorm dot diag trace index zeros ones",
      name);
}

}  // namespace

void call_on_pages(const PureFunction& function, std::span<const Item> arguments, int outputs,
                   Items& results) {
  const Batch batch(function, arguments, outputs, results);
  const auto has_complex_pages = [](const Item& item) {
    return is_paged(item) && is_complex(pages_in(item).type());
  };
  if (std::ranges::any_of(arguments, has_complex_pages) && !takes_complex_pages(batch)) refuse_pages();
  const auto* rule =
      std::ranges::find_if(rules, [&](const Rule& one) { return list_has(one.names, function.name); });
  if (rule != std::end(rules)) return rule->apply(batch);
  const auto is_it = [&](const Row& row) {
    return row.name == function.name && row.arity == arguments.size();
  };
  if (outputs > 1 || std::ranges::none_of(elementwise_rows(), is_it)) refuse_pages();
  batch.give_as_it_is();
}

}  // namespace gpulab::compile
