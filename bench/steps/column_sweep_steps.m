function d = column_sweep_steps(b, d)
    % COLUMN_SWEEP_STEPS  ../loops/column_sweep.m, with only its steps compiled.
    n = size(b, 2);
    eliminate = gpulab.compile(@forward);
    substitute = gpulab.compile(@backward);
    for k = 2:n
        [b, d] = eliminate(b, d, k);
    end
    d(:, n) = d(:, n) ./ b(:, n);
    for k = n - 1:-1:1
        d = substitute(b, d, k);
    end
end

function [b, d] = forward(b, d, k)
    m = 1 ./ b(:, k - 1);
    b(:, k) = b(:, k) - m;
    d(:, k) = d(:, k) + m .* d(:, k - 1);
end

function d = backward(b, d, k)
    d(:, k) = (d(:, k) + d(:, k + 1)) ./ b(:, k);
end
