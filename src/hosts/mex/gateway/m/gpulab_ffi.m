function varargout = gpulab_ffi(name, varargin)
    % GPULAB_FFI  Call gpulab.loadlibrary or another of its family through the gateway.
    %   This serves gpulab's own functions, and may change.
    if strcmp(name, 'loadlibrary') && nargin > 2 && isa(varargin{2}, 'function_handle')
        varargin{2} = gpulab_prototypes(varargin{2});
    end
    [varargout{1:nargout}] = gpulab_call(['ffi.', name], varargin{:});
end
