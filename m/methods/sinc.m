function y = sinc(x)
    % SINC  sin(pi * X) ./ (pi * X) for a gpuArray, which is 1 at zero.
    %   Integers count as doubles.
    turn = pi * signal_values(x);
    y = (sin(turn) + (turn == 0)) ./ (turn + (turn == 0));
    if isUnderlyingType(y, 'single') && octave_has('sinc')
        y = double(y);
    end
end
