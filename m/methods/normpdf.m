function y = normpdf(varargin)
    % NORMPDF  The density of a normal distribution at a gpuArray.
    %   Y = NORMPDF(X), NORMPDF(X, MU) or NORMPDF(X, MU, SIGMA). It is NaN unless SIGMA is positive.
    %   Integers count as doubles.
    %
    %   Package: statistics
    %
    %   See also normcdf, norminv, normrnd.
    [x, mu, sigma] = statistics_parameters(varargin{:});
    sigma(sigma <= 0) = NaN;
    if nargin > 1 && octave_has('normpdf')
        mu(isinf(mu)) = NaN;
        sigma(isinf(sigma)) = NaN;
    end
    y = exp(-0.5 * ((x - mu) ./ sigma).^2) ./ (sqrt(2 * pi) * sigma);
end
