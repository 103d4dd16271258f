function totals = stats(varargin)
    % STATS  What gpulab has done so far in this process.
    %   S = GPULAB.STATS() returns a struct of counts:
    %     launches          kernels and library routines started
    %     compiles          kernels compiled
    %     cache_hits        kernels read from the disk cache instead
    %     fallbacks         calls that ran on the host for want of device code
    %     bytes_in_use      device memory held now
    %     peak_bytes        the most held at once
    %     uploaded_bytes    copied to the device
    %     downloaded_bytes  copied from it
    %     records           expressions that gpulab.compile has recorded
    %     replays           times that it has used such a record
    %   S = GPULAB.STATS('reset_peak') first lowers peak_bytes to bytes_in_use.
    %
    %   Example:
    %     before = gpulab.stats();
    %     y = gather(exp(-x.^2) .* x);
    %     after = gpulab.stats();
    %     after.launches - before.launches   % 1
    %
    %   See also gpulab.eval, gpuDevice.
    totals = gpulab_call('stats', varargin{:});
end
