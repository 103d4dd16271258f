function [row, column] = centre_of(mask)
    % CENTRE_OF  The middle of the pixels in MASK, from the top left corner.
    [rows, columns] = find(mask);
    assert(~isempty(rows), 'nothing was drawn');
    row = mean(rows) - 0.5;
    column = mean(columns) - 0.5;
end
