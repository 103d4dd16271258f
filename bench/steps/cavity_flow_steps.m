function p = cavity_flow_steps(p, b)
    % CAVITY_FLOW_STEPS  ../loops/cavity_flow.m, with only its step compiled.
    advance = gpulab.compile(@step);
    for t = 1:500
        p = advance(p, b);
    end
end

function p = step(p, b)
    p(2:end - 1, 2:end - 1) = 0.25 * (p(3:end, 2:end - 1) + p(1:end - 2, 2:end - 1) + ...
                                      p(2:end - 1, 3:end) + p(2:end - 1, 1:end - 2)) - ...
        0.01 * b(2:end - 1, 2:end - 1);
    p(:, end) = p(:, end - 1);
    p(1, :) = p(2, :);
    p(:, 1) = p(:, 2);
    p(end, :) = 0;
end
