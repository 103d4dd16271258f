#include "ffi/session.hpp"

#include "ffi/pointer.hpp"

namespace gpulab::ffi {

LibraryUsage usage_of(const std::string& library) {
  const LibraryUsage customs[] = {
      {"cublas",
       "cublas_v2.h",
       "cublasStatus_t",
       "cublasCreate",
       "cublasDestroy",
       {"A", "B", "C", "AP", "x", "y", "Aarray", "Barray", "Carray"}},
      {"cublasLt", "cublasLt.h", "cublasStatus_t", "cublasLtCreate", "cublasLtDestroy", {"A", "B", "C", "D"}},
      {"cudart", "cuda_runtime_api.h", "cudaError_t"},
      {"cufft", "cufft.h", "cufftResult", "", "", {"idata", "odata"}},
      {"curand",
       "curand.h",
       "curandStatus_t",
       "curandCreateGenerator",
       "curandDestroyGenerator",
       {"outputPtr"},
       "CURAND_RNG_PSEUDO_DEFAULT"},
      {"cusolver",
       "cusolverDn.h",
       "cusolverStatus_t",
       "cusolverDnCreate",
       "cusolverDnDestroy",
       {"A", "B", "C", "S", "U", "VT", "W", "TAU", "Workspace", "devInfo", "devIpiv", "work"}},
      {"cusparse", "cusparse.h", "cusparseStatus_t", "cusparseCreate", "cusparseDestroy", {"externalBuffer"}},
  };
  std::string names;
  for (LibraryUsage usage : customs) {
    names += usage.library + ", ";
    if (stem_of(library) != usage.library && stem_of(library) != "lib" + usage.library) continue;
    usage.library = library;
    return usage;
  }
  fail("ffi:missingHeader",
       "gpulab.library knows the headers of {}but not that of {}. Give it as the second argument", names,
       library);
}

Session::Session(std::unique_ptr<Library> library, LibraryUsage usage)
    : library_(std::move(library)), usage_(std::move(usage)) {
  if (!usage_.status.empty()) {
    status_ = library_->declarations().find_type(usage_.status);
    if (status_ == nullptr || !status_->is(Kind::enumeration))
      fail("ffi:unknownType", "gpulab.library: 'status' must name an enum of the header, got '{}'",
           usage_.status);
  }
  if (!usage_.destroy.empty()) library_->exported(usage_.destroy);
  if (usage_.create.empty()) return;
  const Prototype& create = *library_->exported(usage_.create).prototype;
  const bool takes_slot = !create.parameters.empty() && create.parameters[0].type->points_to(Kind::pointer);
  handle_type_ = takes_slot ? create.parameters[0].type->target : create.result;
  if (!handle_type_->is(Kind::pointer) ||
      create.parameters.size() != std::size_t{takes_slot} + !usage_.create_argument.empty()) {
    fail("ffi:badOption",
         "gpulab.library: 'create' must name a function that only returns a handle or fills one in, got {}",
         named_signature(create, {}));
  }
}

Session::~Session() {
  try {
    if (handle_ && !usage_.destroy.empty()) call(usage_.destroy, {}, 0);
  } catch (const std::exception&) {
    // Nobody is left to tell, and the usual cause is that the device has already gone.
  }
}

CallStyle Session::style_for(const Prototype& function) const {
  CallStyle style = {.returns_only_written = true, .status = status_};
  const Type* first = function.parameters.empty() ? nullptr : function.parameters[0].type;
  style.supplies_handle = handle_type_ != nullptr && first != nullptr && first->is(Kind::pointer) &&
                          first->target == handle_type_->target;
  // Those without the handle, such as cublasSetVector, use the same names for the host's memory.
  if (style.supplies_handle || handle_type_ == nullptr) style.device_parameters = usage_.device_parameters;
  return style;
}

CallValues Session::call(std::string_view function, std::span<const CallValue> arguments, int outputs) {
  ExportedFunction& exported = library_->exported(function);
  CallStyle style = style_for(*exported.prototype);
  if (!style.supplies_handle) return ffi::call(*library_, exported, arguments, outputs, style);
  if (arguments.size() == exported.prototype->parameters.size() &&
      arguments[0].as<SharedPointer>() != nullptr) {
    style.handle = &arguments[0];
    arguments = arguments.subspan(1);
  } else {
    style.handle = &handle();
  }
  CallValues results = ffi::call(*library_, exported, arguments, outputs, style);
  const bool is_own = handle_ && *style.handle->as<SharedPointer>() == *handle_->as<SharedPointer>();
  if (is_own && !usage_.destroy.empty() && exported.address == library_->exported(usage_.destroy).address)
    forget_handle();
  return results;
}

const CallValue& Session::handle() {
  if (handle_) return *handle_;
  if (handle_type_ == nullptr) fail("ffi:nullHandle", "gpulab.library: {} has no handle", library_->name());
  ExportedFunction& create = library_->exported(usage_.create);
  std::vector<CallValue> arguments;
  if (!create.prototype->parameters.empty()) arguments.emplace_back(make_pointer(*handle_type_, nullptr));
  if (!usage_.create_argument.empty()) arguments.emplace_back(usage_.create_argument);
  const CallValues results = ffi::call(*library_, create, arguments, 0, {.status = status_});
  const auto* made = (arguments.empty() ? results[0] : arguments[0]).as<SharedPointer>();
  if (made == nullptr || (*made)->address == nullptr)
    fail("ffi:nullHandle", "{} gave a null handle", usage_.create);
  return handle_.emplace(*made);
}

void Session::forget_handle() {
  (*handle_->as<SharedPointer>())->is_freed = true;
  handle_.reset();
}

std::string Session::signature(const Prototype& function) const {
  return named_signature(function, style_for(function));
}

std::string summary_of(const SessionReference& bound) {
  Library& library = bound.session->library();
  if (!bound.function.empty()) return bound.session->signature(*library.exported(bound.function).prototype);
  return fmt::format("gpulab.library {}: {} functions, which gpulab.libfunctions(x, '-full') lists",
                     library.binary().path(), library.exports().size());
}

CallValue member_of(const std::shared_ptr<Session>& session, const std::string& name) {
  const auto& constants = session->library().declarations().constants;
  if (const auto found = constants.find(name); found != constants.end()) return call_value_of(found->second);
  if (name == "Handle") return session->handle();
  session->library().exported(name);
  return SessionReference{session, name};
}

}  // namespace gpulab::ffi
