function W1 = small_network_steps(X, T, W1, W2, b)
    % SMALL_NETWORK_STEPS  ../loops/small_network.m, with only its step compiled.
    V1 = 0 * W1;
    V2 = 0 * W2;
    advance = gpulab.compile(@step);
    for t = 1:200
        [W1, W2, V1, V2, b] = advance(W1, W2, V1, V2, b, X, T);
    end
end

function [W1, W2, V1, V2, b] = step(W1, W2, V1, V2, b, X, T)
    A = tanh(W1 * X + b);
    E = (W2 * A - T) / size(X, 2);
    D = (W2' * E) .* (1 - A.^2);
    V1 = 0.9 * V1 + D * X';
    V2 = 0.9 * V2 + E * A';
    W1 = W1 - 0.05 * V1;
    W2 = W2 - 0.05 * V2;
    b = b - 0.05 * sum(D, 2);
end
