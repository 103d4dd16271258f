function [work, inputs] = wave_receivers(make, shrink)
    % WAVE_RECEIVERS  Sound from a point in a 1024^2 medium, recorded along a line of receivers: 800 steps.
    n = 1024 / shrink;
    work = @steps;
    inputs = {0.55 + 0.1 * make(1, n, n)};
end

function traces = steps(speed)
    n = size(speed, 1);
    in = 2:n - 1;
    c2 = speed(in, in).^2;
    receivers = 2:4:n;
    u = zeros(n, 'like', speed);
    previous = u;
    traces = zeros(800, numel(receivers), 'like', u);
    for t = 1:800
        next = u;
        next(in, in) = 2 * u(in, in) - previous(in, in) + ...
            c2 .* (u(in - 1, in) + u(in + 1, in) + u(in, in - 1) + u(in, in + 1) - 4 * u(in, in));
        phase = (pi * (t - 40) / 30)^2;
        next(n / 2, n / 2) = next(n / 2, n / 2) + (1 - 2 * phase) * exp(-phase);
        previous = u;
        u = next;
        traces(t, :) = u(3 * n / 8, receivers);
    end
end
