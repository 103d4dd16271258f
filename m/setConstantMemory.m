function setConstantMemory(varargin)
    % SETCONSTANTMEMORY  Set the __constant__ variables of a kernel.
    %   SETCONSTANTMEMORY(K, NAME, VALUE, ...) writes each VALUE at the start of the __constant__ or
    %   __device__ variable NAME, for the launches of K that follow. Each kernel object has its own
    %   variables. A gpuArray VALUE passes through the host.
    %
    %   What VALUE may be depends on the variable's type:
    %     float, double     Real numbers of any class, which are converted.
    %     integers, bool    Numbers that the type holds exactly. An integer class of the same width
    %                       keeps its bits.
    %     float2, double2   Complex values, or a real number for each of its values or for each part.
    %     other vectors     What their elements take. So does a struct whose members have one type.
    %     other structs     Their bytes, as typecast(x, 'uint8') gives them.
    %     pointers          Their bytes, or a uint64.
    %   PTX keeps no types, so with no .cu file an array takes the bytes of VALUE as they are, and refuses a
    %   class that is too wide for it.
    %
    %   The errors are gpulab:kernels:unknownConstant, constantType and constantTooLarge.
    %
    %   Example:
    %     setConstantMemory(k, 'weights', single([1 2 1] / 4), 'count', int32(3));
    %
    %   See also parallel.gpu.CUDAKernel, gpulab.kernel.
    gpulab_call('setConstantMemory', varargin{:});
end
