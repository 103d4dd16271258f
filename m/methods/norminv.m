function varargout = norminv(varargin)
    % NORMINV  The quantiles of a normal distribution at the probabilities in a gpuArray.
    %   X = NORMINV(P), NORMINV(P, MU) or NORMINV(P, MU, SIGMA). It is NaN unless P is from 0 to 1 and SIGMA
    %   is positive.
    %   Integers count as doubles.
    %   There is no device code for confidence bounds.
    %
    %   Package: statistics
    %
    %   See also normcdf.
    if nargin > 3 || nargout > 1
        decline('confidence bounds');
    end
    [p, mu, sigma] = statistics_parameters(varargin{:});
    sigma(sigma <= 0) = NaN;
    if nargin > 1 && octave_has('norminv')
        mu(isinf(mu)) = NaN;
        sigma(isinf(sigma)) = NaN;
    end
    varargout = {mu - sigma .* (sqrt(2) * erfcinv(2 * gpuArray(p)))};
end
