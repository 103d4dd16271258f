function p = softmax_columns_steps(z)
    % SOFTMAX_COLUMNS_STEPS  ../loops/softmax_columns.m, whose one step is the whole.
    advance = gpulab.compile(@step);
    p = advance(z);
end

function p = step(z)
    p = exp(z - max(z, [], 1));
    p = p ./ sum(p, 1);
end
