classdef CUDADevice < parallel.gpu.GPUDevice
    % CUDADEVICE  The device that gpuDevice returns.
    %   Its properties describe the card, or the CPU device on a machine with none. Once another is
    %   selected, DeviceSelected is false and AvailableMemory is NaN.
    %   LastAccessed is when it was last the selected one: in Octave a datenum, or NaN if it never was.
    %   CachePolicy is 'maximum', since gpulab keeps freed memory for its next arrays. Setting another warns.
    %
    %   See also gpuDevice.

    properties (SetAccess = private)
        Name
        Index
        UUID
        ComputeCapability
        SupportsDouble = true
        GraphicsDriverVersion
        DriverModel = 'N/A'  % only Windows has several
        DriverVersion
        MaxThreadsPerBlock
        MaxShmemPerBlock
        MaxThreadBlockSize
        MaxGridSize
        SIMDWidth = 32
        TotalMemory
        MultiprocessorCount
        ClockRateKHz
        SingleDoubleRatio
        GPUOverlapsTransfers
        CanMapHostMemory
        ComputeMode
        KernelExecutionTimeout
        DeviceSupported = true
    end

    properties (Dependent)
        AvailableMemory
        FreeMemory
        CachePolicy
        ToolkitVersion
        DeviceAvailable
        DeviceSelected
        LastAccessed
    end

    methods

        function device = CUDADevice(varargin)
            facts = gpulab_call('device_properties', varargin{:});
            for name = fieldnames(facts)'
                device.(name{1}) = facts.(name{1});
            end
        end

        function bytes = get.AvailableMemory(device)
            bytes = NaN;
            if device.DeviceSelected
                bytes = gpulab_call('available_memory');
            end
        end

        function bytes = get.FreeMemory(device)
            bytes = device.AvailableMemory;
        end

        function policy = get.CachePolicy(~)
            policy = 'maximum';
        end

        function set.CachePolicy(~, policy)
            if any(strcmpi(policy, {'balanced', 'minimum'}))
                warning('gpulab:device:cachePolicy', ...
                        'CachePolicy stays ''maximum''. GPULAB_MEMORY_LIMIT caps what gpulab holds');
            elseif ~strcmpi(policy, 'maximum')
                error('gpulab:call:badOption', 'CachePolicy must be balanced, minimum or maximum');
            end
        end

        function number = get.ToolkitVersion(~)
            number = gpulab_call('toolkit_version');
        end

        function answer = get.DeviceAvailable(device)
            answer = ~strcmp(device.ComputeMode, 'Prohibited') && ~gpulab_call('device_is_lost');
        end

        function answer = get.DeviceSelected(device)
            answer = gpulab_call('seconds_unselected', device.Index) == 0;
        end

        function time = get.LastAccessed(device)
            time = now() - gpulab_call('seconds_unselected', device.Index) / 86400;
            if ~exist('OCTAVE_VERSION', 'builtin')
                time = datetime(time, 'ConvertFrom', 'datenum');
            end
        end

        function wait(~)
            % WAIT  Start the work behind every gpuArray, and return when the device has finished.
            gpulab_call('wait');
        end

        function reset(device)
            % RESET  Free the memory of every gpuArray. They keep their size, and cannot be used again.
            if ~device.DeviceSelected
                error('gpulab:device:notSelected', ...
                      'reset: GPU %d is no longer selected. gpuDevice(%d) selects and resets it', ...
                      device.Index, device.Index);
            end
            gpulab_call('reset');
        end

        function disp(device)
            names = [fieldnames(gpulab_call('device_properties', device.Index))
                     {'ToolkitVersion'; 'AvailableMemory'}];
            for name = names'
                fprintf('%24s: %s\n', name{1}, num2str(device.(name{1})));
            end
        end

    end
end
