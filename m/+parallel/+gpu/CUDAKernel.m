function kernel = CUDAKernel(varargin)
    % CUDAKERNEL  A kernel from PTX, to run on gpuArrays.
    %   K = parallel.gpu.CUDAKernel(PTX, CU) loads the one kernel of PTX, a file or its text, and reads
    %   its parameters from the source file CU. The CPU device runs CU itself.
    %   K = parallel.gpu.CUDAKernel(PTX, PROTOTYPE) takes them from text such as 'float *, int'.
    %   K = parallel.gpu.CUDAKernel(..., NAME) picks the kernel whose entry contains NAME.
    %
    %   [A, B, ...] = feval(K, X, Y, ...) launches it, and returns the pointer arguments that are not
    %   const. Set K.ThreadBlockSize, K.GridSize and K.SharedMemorySize first. MaxThreadsPerBlock,
    %   EntryPoint, NumRHSArguments, MaxNumLHSArguments and ArgumentTypes describe the kernel.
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
