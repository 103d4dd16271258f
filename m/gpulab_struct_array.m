function rows = gpulab_struct_array(columns)
    % GPULAB_STRUCT_ARRAY  The struct array for a table that the runtime gave by columns.
    %   This serves gpulab's own functions, and may change.
    names = fieldnames(columns);
    cells = {};
    for k = 1:numel(names)
        column = columns.(names{k});
        if ischar(column)
            is_end = column == char(31);
            lengths = diff([0, find(is_end)]) - 1;
            cells(k, :) = mat2cell(reshape(column(~is_end), 1, []), 1, lengths); %#ok<AGROW>
            cells(k, cellfun('isempty', cells(k, :))) = {''};
        elseif strncmp(names{k}, 'is_', 3)
            cells(k, :) = num2cell(column ~= 0); %#ok<AGROW>
        else
            cells(k, :) = num2cell(column); %#ok<AGROW>
        end
    end
    rows = struct([]);
    if ~isempty(cells)
        rows = cell2struct(cells, names, 1);
    end
end
