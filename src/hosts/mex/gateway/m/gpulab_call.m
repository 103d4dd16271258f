function varargout = gpulab_call(name, varargin)
    % GPULAB_CALL  Call an entry of gpulab's function table by name.
    %   This serves gpulab's own functions, and may change. See gpuArray instead.
    [failure, varargout] = gpulab_gateway(name, nargout, varargin);
    if isempty(failure)
        return
    elseif iscell(failure)
        [varargout{1:nargout}] = gpulab_fall_back(name, failure{1}, varargin);
    elseif isstruct(failure)
        % The host may know an option that gpulab does not.
        if ismember(failure.identifier, {'gpulab:call:badOption', 'gpulab:call:argumentCount'}) && ...
                is_method(name)
            try
                [varargout{1:nargout}] = gpulab_fall_back(name, 'these options', varargin);
                return
            catch
            end
        end
        error(failure.identifier, '%s', failure.message);
    else
        rethrow(failure);
    end
end

function answer = is_method(name)
    names = gpulab_call('method_names');
    answer = ismember(name, strsplit(names.device));
end
