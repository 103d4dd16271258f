function years = cellular_automaton_steps(X)
    % CELLULAR_AUTOMATON_STEPS  ../loops/cellular_automaton.m, with only its step compiled.
    n = size(X, 1);
    years = X;
    advance = gpulab.compile(@step);
    for t = 1:100
        [X, years] = advance(X, years, n);
    end
end

function [X, years] = step(X, years, n)
    column = X([n 1:n - 1], :) + X + X([2:n 1], :);
    neighbours = column(:, [n 1:n - 1]) + column + column(:, [2:n 1]) - X;
    X = single(neighbours == 3 | (X & neighbours == 2));
    years = years + X;
end
