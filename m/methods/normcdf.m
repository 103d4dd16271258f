function varargout = normcdf(varargin)
    % NORMCDF  The cumulative normal distribution at a gpuArray.
    %   P = NORMCDF(X), NORMCDF(X, MU) or NORMCDF(X, MU, SIGMA). With 'upper' last it is the upper tail,
    %   which stays accurate where 1 - P would not.
    %   Integers count as doubles.
    %   There is no device code for confidence bounds.
    %
    %   Package: statistics
    %
    %   See also normpdf, norminv.
    given = gpulab_texts(varargin);
    side = -1;
    if ischar(given{end})
        option_word(given{end}, {'upper'}, 'the tail');
        side = 1;
        given(end) = [];
    end
    if numel(given) > 3 || nargout > 1
        decline('confidence bounds');
    end
    [x, mu, sigma] = statistics_parameters(given{:});
    sigma(sigma < 0) = NaN;
    z = (x - mu) ./ abs(sigma);
    if isgpuarray(sigma) || any(sigma(:) == 0)
        z = merge(sigma == 0 & x == mu, Inf, z);
    end
    varargout = {0.5 * erfc(side * z / sqrt(2))};
end
