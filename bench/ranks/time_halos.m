function time_halos(side, steps, depths)
    % TIME_HALOS  On one rank, print the seconds for a step of heat on 1, 1/8 and 1/64 of a square's columns.
    %   Depth 0 is the plain loop of one card. At each of DEPTHS the rank exchanges halos of that many columns
    %   with itself, which costs all that an exchange does but the time on the wire.
    for cards = [1 8 64]
        for depth = [0, depths]
            times = arrayfun(@(repeat) run_steps(side, side / cards, steps, depth), 1:4);
            fprintf('time %d %d %.9f\n', depth, cards, median(times(2:end)) / steps);
        end
    end
    print_route('The halos');
end

function seconds = run_steps(rows, columns, steps, depth)
    device = gpuDevice();
    u = rand(rows + 2, columns + 2 * max(depth, 1), 'gpuArray');
    wait(device);
    started = tic();
    between = depth + steps * (depth == 0);
    for done = 0:between:steps - 1
        if depth > 0
            from_left = spmdSendReceive(1, 1, u(:, columns + 1:columns + depth));
            from_right = spmdSendReceive(1, 1, u(:, depth + 1:2 * depth));
            u(:, 1:depth) = from_left;
            u(:, columns + depth + 1:end) = from_right;
        end
        for step = 1:min(between, steps - done)
            u(2:end - 1, 2:end - 1) = (u(1:end - 2, 2:end - 1) + u(3:end, 2:end - 1) + ...
                                       u(2:end - 1, 1:end - 2) + u(2:end - 1, 3:end)) / 4;
        end
    end
    wait(device);
    seconds = toc(started);
end
