// CUDA's OpenGL interop.
#include "device/graphics_link.hpp"

#include <map>
#include <mutex>

#include "device/cuda/context.hpp"
#include "device/device.hpp"

namespace gpulab {
namespace cuda {
namespace {

struct Interop {
  const SharedLibrary& library = driver().library;
  GPULAB_CUDA_IMPORT(cuCtxDestroy, _v2);
  GPULAB_CUDA_IMPORT(cuCtxSetLimit);
  GPULAB_CUDA_IMPORT(cuGraphicsMapResources);
  GPULAB_CUDA_IMPORT(cuGraphicsResourceGetMappedPointer, _v2);
  GPULAB_CUDA_IMPORT(cuGraphicsUnmapResources);
  GPULAB_CUDA_IMPORT(cuGraphicsUnregisterResource);

  // Spelt out, because NVIDIA's headers do not always declare them.
  using Create = CUresult (*)(CUcontext*, unsigned, CUdevice);
  using Register = CUresult (*)(CUgraphicsResource*, unsigned, unsigned);
  Create create_context = library.find<Create>("cuCtxCreate_v2");
  Register register_buffer = library.find<Register>("cuGraphicsGLRegisterBuffer");
};

const Interop& interop() {
  static const Interop& functions = *new Interop;
  return functions;
}

// Views have a context apart from the primary one, which foreign code may reset at any moment. The
// pool's memory belongs to the card, so both reach it.
std::shared_ptr<CUctx_st> side_context(CUdevice card) {
  static auto& guard = *new std::mutex;
  static auto& contexts = *new std::map<CUdevice, std::weak_ptr<CUctx_st>>;
  const std::scoped_lock lock(guard);
  if (auto shared = contexts[card].lock()) return shared;
  CUcontext handle = nullptr;
  check(interop().create_context(&handle, CU_CTX_SCHED_BLOCKING_SYNC, card), "preparing the GPU for a view");
  // It runs no kernel, and a stack for every thread would be most of its memory.
  interop().cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 0);
  std::shared_ptr<CUctx_st> shared(handle, interop().cuCtxDestroy);
  contexts[card] = shared;
  return shared;
}

class CudaGraphicsLink final : public GraphicsLink {
 public:
  explicit CudaGraphicsLink(CUdevice card) : card_(card) {}

  ~CudaGraphicsLink() override {
    if (resource_ == nullptr) return;
    driver().cuCtxSetCurrent(context_.get());
    interop().cuGraphicsUnregisterResource(resource_);
  }

  int card() const override { return card_; }

  bool attach(unsigned buffer) override {
    enter();
    CUgraphicsResource resource = nullptr;
    if (interop().register_buffer(&resource, buffer, CU_GRAPHICS_REGISTER_FLAGS_NONE) != CUDA_SUCCESS)
      return false;
    resource_ = resource;
    return true;
  }

  void copy_to_buffer(const void* source, std::size_t bytes) override {
    enter();
    check(interop().cuGraphicsMapResources(1, &resource_, nullptr), action);
    CUdeviceptr mapped = 0;
    std::size_t room = 0;
    CUresult result = interop().cuGraphicsResourceGetMappedPointer(&mapped, &room, resource_);
    if (result == CUDA_SUCCESS) result = driver().cuMemcpyDtoDAsync(mapped, address(source), bytes, nullptr);
    if (result == CUDA_SUCCESS) result = driver().cuStreamSynchronize(nullptr);
    check(interop().cuGraphicsUnmapResources(1, &resource_, nullptr), action);
    check(result, action);
    check(driver().cuStreamSynchronize(nullptr), action);
  }

  void copy_to_host(void* destination, const void* source, std::size_t bytes) override {
    enter();
    check(driver().cuMemcpyDtoH(destination, address(source), bytes), action);
  }

 private:
  static constexpr std::string_view action = "copying an array to a view";

  void enter() {
    if (!context_) context_ = side_context(card_);
    check(driver().cuCtxSetCurrent(context_.get()), action);
  }

  CUdevice card_;
  std::shared_ptr<CUctx_st> context_;
  CUgraphicsResource resource_ = nullptr;
};

}  // namespace
}  // namespace cuda

std::unique_ptr<GraphicsLink> make_graphics_link() {
  if (device().properties().kind == DeviceKind::cpu) return nullptr;
  return std::make_unique<cuda::CudaGraphicsLink>(cuda::device_context().card());
}

}  // namespace gpulab
