function [work, inputs] = cellular_automaton(make, shrink)
    % CELLULAR_AUTOMATON  Life on a 2048^2 torus that wraps by lists, counting each cell's years: 100 steps.
    n = 2048 / shrink;
    work = @steps;
    inputs = {single(make(1, n, n) < 0.375)};
end

function years = steps(X)
    n = size(X, 1);
    years = X;
    for t = 1:100
        column = X([n 1:n - 1], :) + X + X([2:n 1], :);
        neighbours = column(:, [n 1:n - 1]) + column + column(:, [2:n 1]) - X;
        X = single(neighbours == 3 | (X & neighbours == 2));
        years = years + X;
    end
end
