function varargout = gather(varargin)
    % GATHER  Copy arrays from the GPU to the host.
    %   X = GATHER(G) computes the gpuArray G and returns it as an ordinary array.
    %   [X, Y, ...] = GATHER(G, H, ...) does so for several. Other values come back unchanged.
    %
    %   Example:
    %     total = gather(sum(gpuArray(1:10)));
    %
    %   See also gpuArray.
    varargout = varargin;
    % A call reaches this file only if none of its arguments is a gpuArray, or another object comes first.
    for k = find(cellfun(@isgpuarray, varargin))
        varargout{k} = feval('gather', varargin{k});  % the method, also where this file is gpulab.gather
    end
end
