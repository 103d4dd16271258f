function kernel = CUDAKernel(varargin)
    % CUDAKERNEL  A kernel from PTX, to run on gpuArrays.
    %   K = parallel.gpu.CUDAKernel(PTX, CU) loads the one kernel of PTX, a file or its text, and reads
    %   its parameters from the source file CU. Files are also looked for on the path. The CPU device runs
    %   CU itself, and there the PTX file need not exist.
    %   K = parallel.gpu.CUDAKernel(PTX, PROTOTYPE) takes the parameters from text such as 'float *, int',
    %   which must agree with the PTX in their count and sizes.
    %   K = parallel.gpu.CUDAKernel(..., NAME) picks the entry that equals NAME, or else the function of
    %   that name in the source, or else the one entry that contains NAME. An overload or an instance of a
    %   template can be spelled out, as in 'add(float' or 'add<double>'.
    %
    %   [A, B, ...] = feval(K, X, Y, ...) launches it, and returns the pointer arguments that are not const.
    %
    %   Properties to set:
    %     ThreadBlockSize, GridSize   One to three numbers, at first [1 1 1]. With [], the size is chosen
    %                                 as for gpulab.kernel.
    %     SharedMemorySize            Bytes of extern __shared__ memory for each block, up to the card's
    %                                 limit, which may be more than 48 KiB.
    %   Properties to read:
    %     MaxThreadsPerBlock          What the kernel's registers and __launch_bounds__ allow.
    %     EntryPoint, NumRHSArguments, MaxNumLHSArguments and ArgumentTypes say what was loaded and how to
    %     call it.
    %
    %   The parameters' types normally come from the compiler, so macros, typedefs and templates all work.
    %   On a GPU, gpulab itself must read a PROTOTYPE or an extern "C" entry. It then knows your macros,
    %   headers and typedefs and the names of stdint.h and tmwtypes.h, and refuses any other type.
    %
    %   Code that does not compile is the error gpulab:device:compile. Other ids start with gpulab:kernels:
    %     The files   missingFile, needsSource, badPtx, badPrototype, prototypeMismatch, encoding, limit
    %     The name    unknownEntry, ambiguousEntry; template, if no argument decides a template's parameter
    %     The call    argumentCount, argumentType, outputCount
    %     The size    badSetting, blockTooLarge, gridTooLarge, sharedMemory, launchSize
    %     The object  reset, after the device was reset; notSaved, after save and load
    %
    %   Example:
    %     mexcuda -ptx add.cu
    %     k = parallel.gpu.CUDAKernel('add.ptx', 'add.cu');
    %     k.ThreadBlockSize = 256;
    %     k.GridSize = ceil(n / 256);
    %     x = feval(k, x, y, n);
    %
    %   See also gpulab.kernel, setConstantMemory, mexcuda.
    files = gpulab_locate(varargin, 2);
    kernel = gpulab_call('parallel.gpu.CUDAKernel', files{:});
end
