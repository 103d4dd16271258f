function r = normrnd(mu, sigma, varargin)
    % NORMRND  Draw from normal distributions on the device.
    %   R = NORMRND(MU, SIGMA) or NORMRND(MU, SIGMA, M, N, ...), where one argument is a gpuArray. A negative
    %   SIGMA gives NaN.
    %
    %   Package: statistics
    %
    %   See also randn, gpurng.
    statistics_needs(nargin, 2);
    [mu, sigma] = statistics_reals(mu, sigma);
    sigma(sigma < 0) = NaN;
    if octave_has('normrnd')
        mu(isinf(mu)) = NaN;
        sigma(isinf(sigma)) = NaN;
    end
    r = mu + sigma .* statistics_draws(@randn, {mu, sigma}, varargin);
end
