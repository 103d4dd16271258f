function sums = native_cumsum(x)
    % NATIVE_CUMSUM  CUMSUM(X, 'native') on the host. Octave 11 lacks the option, and keeps all but logical.
    if running_release() < 11
        sums = cumsum(x, 'native');
    else
        sums = cast(cumsum(x), class(x));
    end
end
