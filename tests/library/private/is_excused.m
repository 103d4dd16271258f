function yes = is_excused(call, actual, expected, failure)
    % IS_EXCUSED  Whether a row of EXCUSES allows CALL its ACTUAL results, or its FAILURE if it has one.
    table = excuses();
    yes = false;
    for row = table(strcmp(table(:, 1), call.name), :)'
        [~, covers, view, is_near] = row{:};
        if yes || ~covers(call.inputs, call.outputs)
            continue
        elseif ischar(view)
            yes = ~isempty(failure) && strcmp(failure.identifier, view);
        elseif isempty(failure)
            gathered = cellfun(@gather, actual, 'UniformOutput', false);
            yes = isempty(mismatch(view(gathered), view(expected), is_near));
        end
    end
end
