function [inputs, moved] = operands_for(entry, kind, sizes, special)
    % OPERANDS_FOR  What a row's form takes, on the host and on the device.
    %   The kind 'held' is doubles that the device holds as complex.
    inputs = [{str2func(entry.name)}, entry.operands];
    moved = inputs;
    for k = 2:numel(inputs)
        inputs{k} = operand(inputs{k}, strrep(kind, 'held', 'double'), sizes, special, entry);
        moved{k} = gpuArray(inputs{k});
        if strcmp(kind, 'held') && isfloat(inputs{k}) && ~issparse(inputs{k})
            moved{k} = conj(complex(gpuArray(inputs{k})));
        end
    end
end
