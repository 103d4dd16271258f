function r = exprnd(mu, varargin)
    % EXPRND  Draw from exponential distributions on the device.
    %   R = EXPRND(MU) or EXPRND(MU, M, N, ...), where one argument is a gpuArray. A negative MU gives NaN.
    %
    %   Package: statistics
    %
    %   See also rand, gpurng.
    mu = statistics_reals(mu);
    mu(mu < 0) = NaN;
    if octave_has('exprnd')
        mu(mu == 0 | isinf(mu)) = NaN;
    end
    r = mu .* -log(statistics_draws(@rand, {mu}, varargin));
end
