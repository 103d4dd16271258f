function [work, inputs] = column_sweep(make, shrink)
    % COLUMN_SWEEP  Thomas's algorithm for 65,536 tridiagonal systems of 256, a column at a time.
    work = @solve;
    inputs = {3 + make(1, 65536 / shrink^2, 256), make(2, 65536 / shrink^2, 256)};
end

function d = solve(b, d)
    n = size(b, 2);
    for k = 2:n
        m = 1 ./ b(:, k - 1);
        b(:, k) = b(:, k) - m;
        d(:, k) = d(:, k) + m .* d(:, k - 1);
    end
    d(:, n) = d(:, n) ./ b(:, n);
    for k = n - 1:-1:1
        d(:, k) = (d(:, k) + d(:, k + 1)) ./ b(:, k);
    end
end
