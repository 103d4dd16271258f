function [work, inputs] = small_network(make, shrink)
    % SMALL_NETWORK  Trains a network of two layers of 256 on a batch of 512, with momentum: 200 steps.
    n = 256 / shrink;
    work = @steps;
    inputs = {make(1, n, 2 * n) - 0.5, make(2, n, 2 * n) - 0.5, ...
              (make(3, n, n) - 0.5) / 8, (make(4, n, n) - 0.5) / 8, make(5, n, 1) / 8};
end

function W1 = steps(X, T, W1, W2, b)
    V1 = 0 * W1;
    V2 = 0 * W2;
    for t = 1:200
        A = tanh(W1 * X + b);
        E = (W2 * A - T) / size(X, 2);
        D = (W2' * E) .* (1 - A.^2);
        V1 = 0.9 * V1 + D * X';
        V2 = 0.9 * V2 + E * A';
        W1 = W1 - 0.05 * V1;
        W2 = W2 - 0.05 * V2;
        b = b - 0.05 * sum(D, 2);
    end
end
