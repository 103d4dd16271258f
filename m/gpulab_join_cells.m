function joined = gpulab_join_cells(name, parts)
    % GPULAB_JOIN_CELLS  Call horzcat, vertcat or cat with PARTS that are cell arrays and gpuArrays.
    %   [{1}, g] is a cell array with g in it.
    %   This serves gpulab's own functions, and may change.
    if strcmp(name, 'cat')
        parts{1} = gather(parts{1});
    end
    for k = 1:numel(parts)
        if ~isa(parts{k}, 'gpuArray')
            continue
        elseif isempty(parts{k})
            parts{k} = {};
        else
            parts{k} = parts(k);
        end
    end
    joined = feval(name, parts{:});
end
