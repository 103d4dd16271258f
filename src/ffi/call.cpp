#include "ffi/call.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include "core/host.hpp"
#include "device/device.hpp"
#include "device/foreign_call.hpp"
#include "ffi/argument.hpp"
#include "ffi/bad_addresses.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/foreign.hpp"
#include "runtime/launch.hpp"
#include "trace/counters.hpp"

namespace gpulab::ffi {
namespace {

// These free their first argument. Given gpulab's memory, or the same twice, they would end the process.
constexpr std::array<std::string_view, 7> freeing_symbols = {
    "free", "realloc", "reallocarray", "cudaFree", "cudaFreeAsync", "cudaFreeHost", "cublasFree"};

// Waits only if gpulab has started work since the last call, so that a library's own launches can overlap.
void let_device_settle() {
  static std::int64_t work_seen = -1;
  if (!has_device_started()) return;
  finish_launches();
  send_started_work();
  const std::int64_t work = counters().launches + counters().uploaded_bytes;
  if (work != work_seen) before_foreign_code();
  work_seen = work;
}

class LibraryCall {
 public:
  LibraryCall(Library& library, ExportedFunction& exported, const CallStyle& style, int outputs)
      : library_(library),
        exported_(exported),
        function_(*exported.prototype),
        style_(style),
        outputs_(outputs) {}

  CallValues run(std::span<const CallValue> given) {
    check_counts(given.size());
    if (!exported_.convention) prepare();
    convert(given);
    const bool frees = !arguments_.empty() && function_.parameters[0].type->is(Kind::pointer) &&
                       std::ranges::find(freeing_symbols, function_.symbol) != freeing_symbols.end();
    if (frees && arguments_[0].lent() != nullptr)
      fail("ffi:notFreeable", "{} is gpulab's own memory, which is freed when it is cleared", subject(0));
    warn_of_lost_output();

    alignas(16) std::byte small_result[32] = {};
    const Type& type = *function_.result;
    const auto large_result =
        type.size > 16 ? std::make_shared<LentMemory>(type.size, type.alignment) : nullptr;
    std::byte* result = large_result ? large_result->data() : small_result;
    invoke(result);
    const bool has_failed = function_.symbol.starts_with("realloc") && is_zero(result, sizeof(void*));
    if (frees && !has_failed) arguments_[0].mark_freed();
    if (&type == style_.status && !is_zero(result, type.size)) raise_status(load(type, result, nullptr));
    return collect(result);
  }

 private:
  static bool is_zero(const std::byte* bytes, std::size_t count) {
    return std::all_of(bytes, bytes + count, [](std::byte byte) { return byte == std::byte{0}; });
  }

  // "cublasSscal: argument 3 (single* x)", counted as the caller wrote it.
  std::string subject(std::size_t index) const {
    const std::size_t fixed = function_.parameters.size();
    std::size_t position = 0;
    for (std::size_t each = 0; each <= index; ++each)
      position += each >= fixed || is_given(function_, each, style_);
    if (index >= fixed) return fmt::format("{}: argument {}", function_.name, position);
    const Parameter& parameter = function_.parameters[index];
    const std::string declared =
        c_name(*parameter.type) + (parameter.name.empty() ? "" : " " + parameter.name);
    if (!is_given(function_, index, style_))
      return fmt::format("{}: the argument {}", function_.name, declared);
    return fmt::format("{}: argument {} ({})", function_.name, position, declared);
  }

  void check_counts(std::size_t given) const {
    std::size_t inputs = 0;
    int outputs = returns_result(function_, style_) ? 1 : 0;
    for (std::size_t index = 0; index < function_.parameters.size(); ++index) {
      inputs += is_given(function_, index, style_) ? 1 : 0;
      outputs += is_output(function_, index, style_) ? 1 : 0;
    }
    if (given < inputs || (given > inputs && !function_.is_variadic)) {
      fail("ffi:argumentCount", "{} takes {}{} argument(s), got {}:\n  {}", function_.name,
           function_.is_variadic ? "at least " : "", inputs, given, named_signature(function_, style_));
    }
    if (outputs_ > outputs) {
      fail("ffi:outputCount", "{} has {} output(s), and {} were asked for:\n  {}", function_.name, outputs,
           outputs_, named_signature(function_, style_));
    }
  }

  std::unique_ptr<Convention> convention_with(std::span<const Type* const> further) const {
    std::vector<const Type*> types;
    for (const Parameter& parameter : function_.parameters) types.push_back(parameter.type);
    types.insert(types.end(), further.begin(), further.end());
    return std::make_unique<Convention>(*function_.result, types, function_.parameters.size(),
                                        function_.is_variadic);
  }

  void prepare() {
    if (const std::string obstacle = obstacle_to_calling(function_); !obstacle.empty())
      fail("ffi:unsupportedType", "{} cannot be called, because it takes or returns {}", function_.name,
           obstacle);
    exported_.convention = convention_with({});
  }

  void add(const Type& type, const CallValue& given, bool is_wanted) {
    const std::size_t index = arguments_.size();
    about([&] { return subject(index); }, [&] { arguments_.emplace_back(type, given, is_wanted, library_); });
  }

  void convert(std::span<const CallValue> given) {
    const std::size_t fixed = function_.parameters.size();
    arguments_.reserve(std::max(fixed, given.size()));
    int output = returns_result(function_, style_) ? 1 : 0;
    for (std::size_t index = 0; index < fixed; ++index) {
      const Parameter& parameter = function_.parameters[index];
      if (parameter.preset) {
        presets_.reserve(fixed);
        add(*parameter.type, presets_.emplace_back(call_value_of(*parameter.preset)), false);
      } else if (!is_given(function_, index, style_)) {
        add(*parameter.type, *style_.handle, false);
      } else {
        const bool gives_output = is_output(function_, index, style_);
        const bool is_wanted = gives_output && output++ < outputs_;
        add(*parameter.type, given.front(), is_wanted);
        given = given.subspan(1);
        if (gives_output && !is_wanted && !lost_ && arguments_.back().is_writable_copy())
          lost_ = {index, output};
        check_is_on_device(index);
      }
    }
    std::vector<const Type*> further;
    for (const CallValue& value : given) {
      further.push_back(
          about([&] { return subject(arguments_.size()); }, [&] { return &variadic_type(value); }));
      add(*further.back(), value, false);
    }
    if (!further.empty()) variadic_convention_ = convention_with(further);
  }

  // A kernel that is given the host's memory faults, and CUDA is then lost to the process.
  void check_is_on_device(std::size_t index) const {
    const LentMemory* lent = arguments_[index].lent();
    const auto& names = style_.device_parameters;
    if (lent != nullptr && !lent->on_device() &&
        std::ranges::find(names, function_.parameters[index].name) != names.end()) {
      fail("ffi:argumentClass", "{} must be in device memory, got the host's. Pass a gpuArray",
           subject(index));
    }
  }

  void warn_of_lost_output() {
    if (!lost_ || exported_.has_warned) return;
    host().warn(
        "ffi:lostOutput",
        fmt::format("{} is not const, so the function may write to it, but it gets a copy and that is "
                    "dropped. Take output {}, or pass a libpointer",
                    subject(lost_->first), lost_->second));
    exported_.has_warned = true;
  }

  void invoke(std::byte* result) {
    SmallVector<void*, 17> values;
    for (Argument& argument : arguments_) values.push_back(argument.value());
    values.push_back(nullptr);
    const Convention& convention = variadic_convention_ ? *variadic_convention_ : *exported_.convention;
    let_device_settle();
    const trace::Span span(trace::Work::foreign, function_.name);
    const OwnLastError own_error(library_.last_cuda_error);
    const auto fault = catch_fault([&] { convention.call(exported_.address, result, values.data()); });
    for (Argument& argument : arguments_) argument.update(library_.origin());
    finish_foreign_call();
    for (std::size_t index = 0; index < arguments_.size(); ++index) {
      LentMemory* lent = arguments_[index].lent();
      if (lent != nullptr && (lent->was_overrun() || (fault && lent->is_guarded_by(fault->address)))) {
        fail("ffi:overrun",
             "{} holds {} bytes, and the function went past their end. Check the counts that it was given",
             subject(index), lent->bytes());
      }
    }
    if (fault) raise_fault(*fault);
  }

  [[noreturn]] void raise_fault(const Fault& fault) const {
    const auto address = reinterpret_cast<std::uintptr_t>(fault.address);
    std::string deed =
        address < 1 << 16 ? "used a null pointer" : fmt::format("used the bad address {:#x}", address);
    if (const auto lent = LentMemory::containing(fault.address); lent && lent->on_device())
      deed = "used a gpuArray as if it were in the host's memory";
    if (fault.signal == SIGFPE) deed = "divided by zero";
    fail("ffi:fault", "{} {}, and was stopped there. Check its arguments; {} may be left in a bad state",
         function_.name, deed, library_.name());
  }

  [[noreturn]] void raise_status(const CallValue& status) const {
    const auto* named = status.as<EnumValue>();
    fail("ffi:status", "{} failed with {}", function_.name,
         named != nullptr ? named->enumerator->name : "status " + describe(status));
  }

  CallValues collect(const std::byte* result) const {
    CallValues data;
    if (returns_result(function_, style_)) data.push_back(load(*function_.result, result, library_.origin()));
    for (std::size_t index = 0;
         index < function_.parameters.size() && std::ssize(data) < std::max(outputs_, 1); ++index) {
      if (is_output(function_, index, style_)) data.push_back(arguments_[index].output(outputs_ > 0));
    }
    return data;
  }

  Library& library_;
  ExportedFunction& exported_;
  const Prototype& function_;
  const CallStyle& style_;
  int outputs_;
  std::vector<CallValue> presets_;
  SmallVector<Argument, 16> arguments_;
  std::optional<std::pair<std::size_t, int>> lost_;  // a parameter, and the output that would show it
  std::unique_ptr<Convention> variadic_convention_;
};

}  // namespace

CallValues call(Library& library, ExportedFunction& exported, std::span<const CallValue> arguments,
                int outputs, const CallStyle& style) {
  return LibraryCall(library, exported, style, outputs).run(arguments);
}

}  // namespace gpulab::ffi
