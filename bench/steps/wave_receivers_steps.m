function traces = wave_receivers_steps(speed)
    % WAVE_RECEIVERS_STEPS  ../loops/wave_receivers.m, with only its step compiled.
    n = size(speed, 1);
    in = 2:n - 1;
    c2 = speed(in, in).^2;
    receivers = 2:4:n;
    u = zeros(n, 'like', speed);
    previous = u;
    traces = zeros(800, numel(receivers), 'like', u);
    advance = gpulab.compile(@step);
    for t = 1:800
        [u, previous, traces] = advance(u, previous, traces, c2, n, in, receivers, t);
    end
end

function [u, previous, traces] = step(u, previous, traces, c2, n, in, receivers, t)
    next = u;
    next(in, in) = 2 * u(in, in) - previous(in, in) + ...
        c2 .* (u(in - 1, in) + u(in + 1, in) + u(in, in - 1) + u(in, in + 1) - 4 * u(in, in));
    phase = (pi * (t - 40) / 30)^2;
    next(n / 2, n / 2) = next(n / 2, n / 2) + (1 - 2 * phase) * exp(-phase);
    previous = u;
    u = next;
    traces(t, :) = u(3 * n / 8, receivers);
end
