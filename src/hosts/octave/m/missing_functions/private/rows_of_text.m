function rows = rows_of_text(caller, value)
    % ROWS_OF_TEXT  A row of characters, or a cell array of them, as a cell array.
    rows = value;
    if ischar(value)
        rows = {value};
    end
    if ~iscellstr(rows) || ~all(cellfun('isempty', rows(:)) | cellfun(@isrow, rows(:)))
        error('gpulab:call:badArgument', ...
              '%s: text must be a row of characters, or a cell array of them', caller);
    end
end
