function [d, places] = pdist2(x, y, distance, varargin)
    % PDIST2  The distance of each row of a gpuArray from each row of another.
    %   D = PDIST2(X, Y), PDIST2(X, Y, DISTANCE) or PDIST2(X, Y, DISTANCE, PARAMETER).
    %   DISTANCE is 'euclidean', 'squaredeuclidean', 'cityblock', 'chebychev', 'cosine', 'correlation',
    %   'hamming', 'jaccard', 'minkowski' with an exponent, 'seuclidean' with scales, or 'mahalanobis' with a
    %   covariance. 'fasteuclidean' and 'fastsquaredeuclidean' use a matrix product, which is less accurate.
    %   [D, I] = PDIST2(..., 'Smallest', K) or 'Largest' keeps K distances for each row of Y.
    %   There is no device code for 'spearman', or for a function as the distance.
    %
    %   See also pdist, knnsearch.
    statistics_needs(nargin, 2);
    if nargin < 3
        distance = 'euclidean';
    end
    parameter = [];
    if ~isempty(varargin) && isnumeric(varargin{1})
        parameter = varargin{1};
        varargin(1) = [];
    end
    options = named_options(struct('Smallest', [], 'Largest', []), varargin, {'CacheSize'});
    [measure, x, y] = statistics_metric(x, y, distance, parameter);
    counts = [gather(options.Smallest), gather(options.Largest)];
    if ~isempty(counts)
        count = whole_count(counts, 1, 'one of Smallest and Largest');
        [d, places] = statistics_nearest(measure, x, y, count, isempty(options.Smallest));
    elseif nargout > 1
        error('gpulab:call:badArgument', 'a second output needs the option Smallest or Largest');
    else
        d = measure(x, y);
    end
end
