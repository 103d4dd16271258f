function compiled = kernel(varargin)
    % KERNEL  Compile CUDA source into a kernel that can be called, with no nvcc and no PTX.
    %   K = GPULAB.KERNEL(SOURCE) takes a .cu file, or its text, with one __global__ function. A file is
    %   compiled again when it or one of its headers changes, or when another header would be found. Each
    %   call looks for that first, but a tight loop of calls looks every 0.1 s. Code is cached on disk.
    %   SOURCE may include the toolkit's headers, such as cuComplex.h and cuda/std/complex. gpulab stands in
    %   for the common C headers, such as math.h, stdint.h, float.h, limits.h and stdio.h.
    %
    %   K = GPULAB.KERNEL(SOURCE, NAME) picks one of several. NAME may give a template's first arguments, as
    %   in 'blur<float, 3>'. A type that it leaves out follows from each call: from a gpuArray before a host
    %   array, and from an array before a scalar. Complex elements make it float2 or double2, or the type
    %   of their parts where the parameter is a complex<T>.
    %
    %   K = GPULAB.KERNEL(..., FLAG, ...) passes flags to the compiler. They may be -DNAME=VALUE, -UNAME,
    %   -IFOLDER, -use_fast_math, -fmad=, -ftz=, -prec-div=, -prec-sqrt=, -maxrregcount=, -restrict,
    %   -lineinfo and -G. The defaults are nvcc's, so a * b + c is fused, and __NVCC__, __GNUC__ and
    %   __linux__ are defined. The CPU device heeds only -D, -U, -I and -G.
    %
    %   [A, B, ...] = K(X, Y, ...) launches it, and returns the pointer arguments that are not const.
    %   K is a parallel.gpu.CUDAKernel whose sizes start as [], which means that each call chooses them:
    %     ThreadCount       The range of the kernel's index along each axis. Setting it empties GridSize.
    %     ThreadBlockSize   The threads of a block.
    %     GridSize          The blocks of the grid.
    %   Along each axis, the choice depends on how the source makes its index:
    %     blockIdx.x * blockDim.x + threadIdx.x   Blocks of 256, 32x8 or 32x4x2 threads cover the range.
    %                                             They are smaller if the kernel cannot have that many.
    %     blockIdx.x * 16 + threadIdx.x           Blocks of 16 cover it. If the threads work together or
    %                                             read their neighbours, set ThreadBlockSize.
    %     blockIdx.x by itself                    There is a block for each value.
    %     threadIdx.x by itself                   A block has a thread for each value, or the usual size
    %                                             if a loop steps by blockDim.x.
    %   An empty range launches nothing. Where the source does not tell the size, the call is an error.
    %
    %   Example:
    %     twice = gpulab.kernel(['template <class T> __global__ void twice(T* x, int n) {' ...
    %                            '  int i = blockIdx.x * blockDim.x + threadIdx.x;' ...
    %                            '  if (i < n) x[i] *= 2; }']);
    %     x = twice(gpuArray(1:1000), 1000);
    %
    %   See also parallel.gpu.CUDAKernel, setConstantMemory, gpulab.load, arrayfun.
    inputs = gpulab_locate(varargin, 1);
    compiled = gpulab_call('gpulab.kernel', inputs{:});
end
