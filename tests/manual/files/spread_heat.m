function [u, peak] = spread_heat(u, steps)
    % SPREAD_HEAT  The program of docs/porting.md, which docs/faster.md goes on with.
    peak = zeros(steps, 1, 'like', u);
    for step = 1:steps
        around = circshift(u, 1, 1) + circshift(u, -1, 1) + circshift(u, 1, 2) + circshift(u, -1, 2);
        u = u + 0.2 * (around - 4 * u);
        peak(step) = max(u(:));
        if peak(step) < 0.5
            break
        end
    end
end
