function varargout = gpulab_run_compiled(number, action, varargin)
    % GPULAB_RUN_COMPILED  Call a function that gpulab.compile was given.
    %   This serves gpulab's own functions, and may change.
    varargout = gpulab_call('run_compiled', number, nargout, action, varargin{:});
    if ~iscell(varargout)
        varargout = {};
        [varargout{1:nargout}] = action(varargin{:});
        gpulab_call('ran_plainly', number);
    end
end
