function row = row_at(figures, line)
    % ROW_AT  The one row for a LINE of the function that profile_of wrote.
    row = figures.lines([figures.lines.line] == line & ~strcmp({figures.lines.name}, 'profile_of'));
    assert(isscalar(row), '%d rows for line %d', numel(row), line);
end
