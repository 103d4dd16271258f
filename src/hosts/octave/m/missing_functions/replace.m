function changed = replace(text, old, new)
    % REPLACE  Put new text in the place of old.
    %   REPLACE(TEXT, OLD, NEW) takes a row of characters or a cell array of them for each. NEW has one text
    %   for all of OLD, or one for each. It reads TEXT once from the left, and the first OLD that fits wins.
    %
    %   Example:
    %     replace('a-b_c', {'-', '_'}, ' ')   % 'a b c'
    %
    %   See also strrep, contains, regexprep.
    narginchk(3, 3);
    old = rows_of_text('replace', old);
    new = rows_of_text('replace', new);
    if isscalar(new)
        new = repmat(new, size(old));
    elseif numel(new) ~= numel(old)
        error('gpulab:call:badArgument', 'replace: got %d new texts for %d old ones', numel(new), numel(old));
    end
    changed = cellfun(@(row) replace_in(row, old, new), rows_of_text('replace', text), ...
                      'UniformOutput', false);
    if ischar(text)
        changed = changed{1};
    end
end

function row = replace_in(row, old, new)
    fits = zeros(1, numel(row));
    for k = numel(old):-1:1
        fits(strfind(row, old{k})) = k;
    end
    if ~any(fits)
        return
    end
    pieces = num2cell(row);
    next = 1;
    for at = find(fits)
        if at >= next
            next = at + numel(old{fits(at)});
            pieces(at:next - 1) = {''};
            pieces(at) = new(fits(at));
        end
    end
    row = [pieces{:}];
end
