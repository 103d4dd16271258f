function device = gpuDevice(index)
    % GPUDEVICE  The device that holds gpuArrays.
    %   D = GPUDEVICE returns it; D.Name, D.AvailableMemory and other properties describe it.
    %   D = GPUDEVICE(I) selects GPU I, from 1 to gpuDeviceCount. Every gpuArray made before loses its
    %   data, as it does with GPUDEVICE([]).
    %   Unless one is selected, a process under mpirun or Slurm takes a GPU by its local rank, a worker of
    %   parcellfun takes the least used, and any other takes the first. The local rank is the first that is
    %   set of OMPI_COMM_WORLD_LOCAL_RANK, MV2_COMM_WORLD_LOCAL_RANK, MPI_LOCALRANKID and SLURM_LOCALID.
    %   wait(D) finishes the work behind every gpuArray, which makes tic and toc honest.
    %   reset(D) frees the memory of every gpuArray.
    %
    %   Example:
    %     d = gpuDevice;
    %     tic; y = exp(rand(4000, 'gpuArray')); wait(d); toc
    %
    %   See also gpuDeviceCount, gpuArray, gpulab.stats.
    persistent current
    if nargin > 0
        if isnumeric(index) && isempty(index)
            gpulab_call('reset');
            device = [];
            return
        end
        if ~(isnumeric(index) && isscalar(index) && isreal(index) && mod(index, 1) == 0)
            error('gpulab:device:badIndex', 'gpuDevice: the index must be one whole number, or []');
        end
        gpulab_call('select_device', index);
    end
    if ~isobject(current) || ~current.DeviceSelected
        current = parallel.gpu.CUDADevice();
    end
    device = current;
end
