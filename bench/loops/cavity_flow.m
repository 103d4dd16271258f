function [work, inputs] = cavity_flow(make, shrink)
    % CAVITY_FLOW  The pressure solve of a lid-driven cavity, 512^2, with its boundary rows: 500 sweeps.
    n = 512 / shrink;
    work = @steps;
    inputs = {make(1, n, n), make(2, n, n) - 0.5};
end

function p = steps(p, b)
    for t = 1:500
        p(2:end - 1, 2:end - 1) = 0.25 * (p(3:end, 2:end - 1) + p(1:end - 2, 2:end - 1) + ...
                                          p(2:end - 1, 3:end) + p(2:end - 1, 1:end - 2)) - ...
            0.01 * b(2:end - 1, 2:end - 1);
        p(:, end) = p(:, end - 1);
        p(1, :) = p(2, :);
        p(:, 1) = p(:, 2);
        p(end, :) = 0;
    end
end
