function rows = rows_that_could_waste_memory()
    % ROWS_THAT_COULD_WASTE_MEMORY  Forms for SWEEP_MEMORY alone, whose inputs are out of all proportion.
    listed = @(i) substruct('()', {i});
    square = {'shape', 'square', 'floating', true};
    rows = [row('ismember', @(f, x) f(x(1:5), x), 'outputs', 2)
            row('ismember', @(f, x) f(x(1:5), int16(x)), 'outputs', 2)
            row('intersect', @(f, x) f(x(1:5), x), 'outputs', 3)
            row('subsasgn', @(f, x, y) f(y(1:255), listed(max(x, 1)), y))
            row('subsasgn', @(f, x, y) f(y(1:255), listed(gather(max(x, 1))), y))
            row('subsasgn', @(f, x) f(x(1:255), listed(max(x, 1)), 7))
            row('pagesvd', @(f, x) f(reshape(x, 32, 2, [])), square{:})
            row('pagesvd', @(f, x) f(reshape(x, 32, 16, []), 'econ'), 'outputs', 3, square{:})
            row('mldivide', @(f, Z, c) f(Z, c), square{:})
            row('mldivide', @(f, T, c) f(T, c), square{:})
            row('pinv', @(f, A) f(A(2:end, :)), square{:})
            row('pinv', @(f, Z) f(Z), square{:})];
end
