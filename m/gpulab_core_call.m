function [count, varargout] = gpulab_core_call(core, outputs, varargin)
    % GPULAB_CORE_CALL  Run a command for a MEX file that includes gpulab/core.hpp.
    %   COUNT says how many of the other results are set. Built cores hold this function's name.
    varargin = gpulab_texts(varargin);
    command = '';
    if nargin > 2 && ischar(varargin{1})
        command = varargin{1};
    end
    if strncmp(command, 'lib.', 4)
        varargin(2:end) = gpulab_locate(varargin(2:end), 1);
    end
    [count, varargout{1:nargout - 1}] = gpulab_call('core_call', core, outputs, varargin{:});
    switch command
        case 'arr.get'
            varargout{1} = gather(varargout{1});
        case {'arr.list', 'cmd.list'}
            varargout{1} = regexp(varargout{1}, '[^\n]+', 'match');
    end
end
