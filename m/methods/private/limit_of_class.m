function limit = limit_of_class(name, values)
    % LIMIT_OF_CLASS  What intmax, or another NAME of its kind, gives for VALUES that include a gpuArray.
    if numel(values) == 2 && ~isgpuarray(values{1}) && strcmpi(values{1}, 'like')
        limit = gpuArray(feval(name, underlyingType(values{2})));
    elseif isscalar(values) && ~strncmp(name, 'real', 4)  % for realmax and realmin it is a size
        limit = feval(name, underlyingType(values{1}));
    else
        [values{:}] = gather(values{:});
        limit = feval(name, values{:});
    end
end
