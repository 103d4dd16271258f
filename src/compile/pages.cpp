#include "compile/pages.hpp"

#include <algorithm>
#include <cmath>

#include "array/elementwise_rows.hpp"
#include "builtins/arguments.hpp"
#include "compile/parts.hpp"

namespace gpulab::compile {
namespace {

using Arguments = std::span<const Item>;
using Values = std::vector<Value>;

bool is_paged(const Item& item) { return item.kind == Item::Kind::paged; }
const Array& pages_in(const Item& item) { return std::get<Array>(item.value); }

bool is_among(std::string_view name, std::string_view names) {
  return fmt::format(" {} ", names).find(fmt::format(" {} ", name)) != std::string::npos;
}

[[noreturn]] void refuse_pages() { refuse("a call that cannot take all pages at once"); }

Shape page_shape(const Item& item) {
  const auto shape = known_shape(item);
  if (!shape || shape->rank() > 2 || shape->count() == 0) refuse_pages();
  return *shape;
}

// The first page stands for all where only a size or a class is asked. It is never computed.
Item first_page(const Item& item) {
  if (!is_paged(item)) return item;
  const Shape shape = page_shape(item);
  return Value(view(pages_in(item), Layout::dense(shape.count()), shape));
}

Items first_pages(Arguments arguments) {
  Items firsts;
  std::ranges::transform(arguments, std::back_inserter(firsts), first_page);
  return firsts;
}

// Its pages as `shape`, with copies of a matrix that has none.
Array spread(const Item& item, const Shape& shape, std::int64_t count) {
  const Shape own = page_shape(item).is_scalar() ? Shape{1, 1} : shape;
  const Array array = to_array(item.value);
  return expand(array.reshaped(own.with(2, array.shape()[2])), shape.with(2, count));
}

struct Batch {
  Batch(const Known& known, Arguments given, int taken, Items& given_results)
      : function(known), arguments(given), outputs(taken), results(given_results) {
    for (const Item& argument : arguments) {
      if (is_paged(argument)) count = pages_in(argument).shape()[2];
    }
  }

  Values values() const {
    Values made;
    for (const Item& argument : arguments) {
      const auto shape = known_shape(argument);
      if ((!is_paged(argument) && !is_plain_argument(argument)) || is_sparse(argument.value) ||
          (shape && shape->rank() > 2))
        refuse_pages();
      made.push_back(argument.value);
    }
    return made;
  }

  void give(std::string_view name, const Values& operands) const {
    for (Value& result : function_named(name)(operands, outputs)) {
      const auto* array = std::get_if<Array>(&result);
      if (array == nullptr || array->shape().rank() != 3 || array->shape()[2] != count) refuse_pages();
      results.push_back(paged(*array));
    }
  }

  void give_as_it_is() const { give(function.name, values()); }

  // With the size that the function gives for one page.
  void give_reshaped(const Array& elements) const {
    const Shape shape = page_shape(call_known(function, all(first_pages(arguments))));
    if (shape.count() * count != elements.count()) refuse_pages();
    results.push_back(paged(elements.reshaped(shape.with(2, count))));
  }

  Shape shape() const { return page_shape(arguments[0]); }
  Array columns() const { return pages_in(arguments[0]).reshaped({shape().count(), 1, count}); }
  bool pages_only_first() const { return std::ranges::none_of(arguments.subspan(1), is_paged); }

  const Known& function;
  Arguments arguments;
  int outputs;
  Items& results;
  std::int64_t count = 0;
};

// `before` is the argument between the array and the dimension, where there is one, and NaN stands for [].
void along_dimension(const Batch& batch, std::optional<double> before) {
  Values values = batch.values();
  const std::size_t position = before ? 2 : 1;
  const Shape shape = batch.shape();
  if (!batch.pages_only_first() || values.size() > position + 1 || shape.is_scalar()) refuse_pages();
  // diff(x, 2) may go on to the next dimension, and circshift(x, [1 2]) has two.
  if (values.size() == 2 && before &&
      (is_text(values[1]) || shape_of(values[1]).count() > 1 ||
       (batch.function.name == "diff" && batch.arguments[1].number() != 1)))
    refuse_pages();
  if (values.size() < position) values.push_back(std::isnan(*before) ? nothing().value : number(*before));
  if (values.size() == position) values.push_back(whole(shape.first_non_singleton() + 1));
  if (is_option(values.back(), "all")) {
    call_known(batch.function, all(first_pages(batch.arguments)));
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
  const Value down = function_named(batch.function.name)(Values{batch.arguments[0].value, number(1)}).front();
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
  Values parts = batch.values();
  for (std::size_t part = 0; part < parts.size(); ++part)
    parts[part] = spread(batch.arguments[part], page_shape(batch.arguments[part]), batch.count);
  batch.give(batch.function.name, parts);
}

void reshape(const Batch& batch) {
  if (!batch.pages_only_first()) refuse_pages();
  batch.give_reshaped(pages_in(batch.arguments[0]));
}

void norm(const Batch& batch) {
  const Values values = batch.values();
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
  batch.give("dot", {spread(batch.arguments[0], shape, batch.count),
                     spread(batch.arguments[1], shape, batch.count), number(1)});
}

void diagonal(const Batch& batch) {
  const Shape shape = batch.shape();
  if (batch.arguments.size() > 1 || shape[0] != shape[1]) refuse_pages();
  const Values picks = {batch.columns(), Range{1, static_cast<double>(shape[0] + 1), shape[0]}, number(1),
                        ":"};
  if (batch.function.name == "diag") return batch.give("index", picks);
  batch.give("sum", {function_named("index")(picks).front(), number(1)});
}

// One subscript picks from each page as a column.
Values page_subscripts(Arguments subscripts) {
  if (subscripts.empty() || subscripts.size() > 2 || !std::ranges::all_of(subscripts, is_plain_argument))
    refuse_pages();
  return {subscripts[0].value, subscripts.size() == 2 ? subscripts[1].value : number(1), ":"};
}

void index(const Batch& batch) {
  const Arguments subscripts = batch.arguments.subspan(1);
  Values values;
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
    return call_known(batch.function, all(arguments), batch.outputs, batch.results);
  arguments[0].value = batch.arguments[0].value;
  const Item converted = call_known(batch.function, all(arguments));
  if (converted.as<Array>() == nullptr) refuse_pages();
  batch.results.push_back(paged(*converted.as<Array>()));
}

void ask_first_page(const Batch& batch) {
  const bool is_constructor = batch.function.on_device != nullptr;
  if (is_constructor && std::ranges::any_of(batch.arguments.first(batch.arguments.size() - 1), is_paged))
    refuse_pages();
  if (is_constructor && batch.arguments.size() == 1) refuse_pages();
  call_known(batch.function, all(first_pages(batch.arguments)), batch.outputs, batch.results);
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
     "isnumeric "
     "isgpuarray isrow iscolumn isvector ismatrix issquare rows columns",
     ask_first_page},
    {"double single logical int8 int16 int32 int64 uint8 uint16 uint32 uint64 uplus real imag conj abs angle "
     "power complex",
     each_element}};

// The others treat an array as real if all of it is, which one page may be and another not.
bool takes_complex_pages(const Batch& batch) {
  const std::string& name = batch.function.name;
  const double exponent = batch.arguments.back().number().value_or(0.5);
  if (name == "power" || name == "mpower") return exponent == std::floor(exponent);
  return is_among(
      name,
      "plus minus times rdivide ldivide uminus uplus real imag conj abs exp sin cos sinh cosh tanh eq "
      "ne isnan isinf isfinite double single sum prod mean cumsum cumprod diff flip fliplr flipud fft "
      "ifft fft2 ifft2 fftshift ifftshift circshift mtimes mldivide mrdivide inv transpose ctranspose "
      "repmat conv2 horzcat vertcat reshape squeeze norm vecnorm dot diag trace index zeros ones");
}

}  // namespace

Item paged(Array pages) {
  Item item = Value(std::move(pages));
  item.kind = Item::Kind::paged;
  return item;
}

void call_on_pages(const Known& function, Arguments arguments, int outputs, Items& results) {
  const Batch batch(function, arguments, outputs, results);
  const auto has_complex_pages = [](const Item& item) {
    return is_paged(item) && is_complex(pages_in(item).type());
  };
  if (std::ranges::any_of(arguments, has_complex_pages) && !takes_complex_pages(batch)) refuse_pages();
  const auto* rule =
      std::ranges::find_if(rules, [&](const Rule& one) { return is_among(function.name, one.names); });
  if (rule != std::end(rules)) return rule->apply(batch);
  const auto is_it = [&](const Row& row) {
    return row.name == function.name && row.arity == arguments.size();
  };
  if (outputs > 1 || std::ranges::none_of(elementwise_rows(), is_it)) refuse_pages();
  batch.give_as_it_is();
}

void replace_on_pages(Item& whole, Arguments subscripts, const Item& value) {
  const Shape shape = page_shape(whole);
  const std::int64_t count = pages_in(is_paged(whole) ? whole : value).shape()[2];
  Values values = page_subscripts(subscripts);
  // One page shows that the sizes fit, and that nothing grows.
  Item trial = first_page(whole);
  const Item first_value = first_page(value);
  replace(trial, std::array{Pick{Pick::Kind::elements, {subscripts.begin(), subscripts.end()}}},
          &first_value);
  if (page_shape(trial) != shape) refuse_pages();
  const Array target = spread(whole, subscripts.size() == 1 ? Shape{shape.count(), 1} : shape, count);
  values.insert(values.begin(), target);
  const Shape region = shape_of(function_named("index")(values).front()).with(2, 1);
  values.insert(values.begin() + 1, spread(value, region, count));
  whole = paged(to_array(function_named("assign")(values).front()).reshaped(shape.with(2, count)));
}

}  // namespace gpulab::compile
