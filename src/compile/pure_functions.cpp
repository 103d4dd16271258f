#include "compile/pure_functions.hpp"

#include "compile/interpreter.hpp"
#include "core/name_list.hpp"

namespace gpulab::compile {
namespace {

using PureFunctions = std::map<std::string, PureFunction, std::less<>>;

// The host's own, besides those that the function table has too.
constexpr std::string_view pure_on_host =
    "acotd assert blanks cell cell2mat char class classUnderlying colon columns deal e ellipj eps false "
    "fieldnames flintmax gather gpuArray hamming hann hanning i Inf int2str intmax intmin isa isaUnderlying "
    "iscell iscellstr ischar iscolumn isempty isfield isfloat isgpuarray isinteger islogical ismatrix "
    "isnumeric isprime isrow isscalar issparse issquare isstruct isvector j length lower magic mat2str "
    "nchoosek ndims null num2str numel orth pi polyder polyint primes rad2deg realmax realmin rmfield rows "
    "schur sinc size size_equal sprintf sqrtm str2double strcat strcmp strcmpi strncmp strncmpi struct tand "
    "underlyingType upper";

constexpr std::string_view random_functions = "rand randi randn randperm";

// The host reads syntax itself, since a function of the same name may differ, or be the user's.
constexpr std::pair<std::string_view, std::string_view> operators[] = {
    {"or", "@(a, b) a | b"},
    {"and", "@(a, b) a & b"},
    {"eq", "@(a, b) a == b"},
    {"ne", "@(a, b) a ~= b"},
    {"lt", "@(a, b) a < b"},
    {"le", "@(a, b) a <= b"},
    {"gt", "@(a, b) a > b"},
    {"ge", "@(a, b) a >= b"},
    {"plus", "@(a, b) a + b"},
    {"minus", "@(a, b) a - b"},
    {"mtimes", "@(a, b) a * b"},
    {"mrdivide", "@(a, b) a / b"},
    {"mldivide", "@(a, b) a \\ b"},
    {"times", "@(a, b) a .* b"},
    {"rdivide", "@(a, b) a ./ b"},
    {"ldivide", "@(a, b) a .\\ b"},
    {"mpower", "@(a, b) a ^ b"},
    {"power", "@(a, b) a .^ b"},
    {"uminus", "@(a) -a"},
    {"uplus", "@(a) +a"},
    {"not", "@(a) ~a"},
    {"transpose", "@(a) a.'"},
    {"ctranspose", "@(a) a'"},
    {"colon", "@(a, b, c) a:b:c"},
    {"horzcat", "@(varargin) [varargin{:}]"},
    {"vertcat", "@(varargin) vertcat(varargin{:})"},
    {"index", "@(a, varargin) a(varargin{:})"}};

PureFunction pure_function_for(std::string_view name, std::string_view on_host) {
  const auto found = function_table().find(name);
  return {std::string(name), std::string(on_host), found != function_table().end() ? &found->second : nullptr,
          shortcut_named(name), list_has(random_functions, name)};
}

// Of two with one name, the first stays.
PureFunctions make_functions() {
  PureFunctions made;
  for (const std::string& name : interpreter().method_files()) {
    made.emplace(
        name, PureFunction{.name = name, .on_host = name, .is_method_file = !list_has(pure_on_host, name)});
  }
  for (const auto& [name, function] : function_table()) {
    if (function.reach != Reach::internal) made.emplace(name, pure_function_for(name, name));
    const std::string as_static = fmt::format("gpuArray.{}", name);
    if (function.reach == Reach::constructor || name == "linspace" || name == "logspace")
      made.emplace(as_static,
                   pure_function_for(as_static, fmt::format("@(varargin) {}(varargin{{:}})", as_static)));
  }
  for (const std::string& name : names_of_list(pure_on_host))
    made.emplace(name, PureFunction{name, name, nullptr, shortcut_named(name)});
  return made;
}

}  // namespace

const PureFunction* pure_function(std::string_view name) {
  static const PureFunctions functions = make_functions();
  const auto found = functions.find(name);
  return found == functions.end() ? nullptr : &found->second;
}

const PureFunction& pure_operator(std::string_view name) {
  static const PureFunctions all = [] {
    PureFunctions made;
    for (const auto& [function, text] : operators) made.emplace(function, pure_function_for(function, text));
    return made;
  }();
  return all.find(name)->second;
}

}  // namespace gpulab::compile
