function [work, inputs] = softmax_columns(make, shrink)
    % SOFTMAX_COLUMNS  The softmax of each of 65,536 columns of 2,048.
    work = @softmax;
    inputs = {8 * make(1, 2048 / shrink, 65536 / shrink)};
end

function p = softmax(z)
    p = exp(z - max(z, [], 1));
    p = p ./ sum(p, 1);
end
