function r = poissrnd(lambda, varargin)
    % POISSRND  Draw from Poisson distributions on the device.
    %   R = POISSRND(LAMBDA) or POISSRND(LAMBDA, M, N, ...), where one argument is a gpuArray. A negative
    %   LAMBDA gives NaN.
    %
    %   Package: statistics
    %
    %   See also binornd, randp, gpurng.
    lambda = statistics_reals(lambda);
    if octave_has('poissrnd')
        lambda(isinf(lambda)) = NaN;
    end
    r = gpulab_call('draw_poisson', statistics_draws(@zeros, {lambda}, varargin), lambda);
end
