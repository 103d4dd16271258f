function gpulab_eval(varargin)
    % EVAL  Start the work behind gpuArrays.
    %   GPULAB.EVAL(A, B, ...) launches the kernels that compute these arrays, and does not wait for
    %   them. No program needs it for a right result: work starts by itself when a value is read.
    %
    %   Example:
    %     y = exp(x) + 1;
    %     gpulab.eval(y);        % the device computes y while the host reads the next file
    %
    %   See also gpuDevice, gpulab.stats.
    gpulab_call('eval', varargin{:});
end
