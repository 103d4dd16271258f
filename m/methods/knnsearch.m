function [places, d] = knnsearch(x, y, varargin)
    % KNNSEARCH  The nearest rows of a gpuArray to each row of another.
    %   [I, D] = KNNSEARCH(X, Y) has a row for each row of Y. The options are 'K', the count of neighbours,
    %   and 'Distance' as for pdist2, with its parameter as 'P', 'Scale' or 'Cov'.
    %   Every pair is measured, whatever 'NSMethod' says. There is no device code for 'IncludeTies'.
    %
    %   See also pdist2.
    statistics_needs(nargin, 2);
    options = struct('K', 1, 'Distance', 'euclidean', 'P', [], 'Scale', [], 'Cov', [], ...
                     'IncludeTies', false, 'NSMethod', 'exhaustive', 'SortIndices', true);
    options = named_options(options, varargin, {'BucketSize', 'CacheSize'});
    % Either method finds these neighbours, and sorted ones serve where any order would.
    option_word(options.NSMethod, {'exhaustive', 'kdtree'}, 'NSMethod');
    statistics_flag(options.SortIndices, true, 'SortIndices');
    if statistics_flag(options.IncludeTies, false, 'IncludeTies')
        decline('the option IncludeTies');
    end
    parameter = [];
    for pair = {'P', 'Scale', 'Cov'; 'minkowski', 'seuclidean', 'mahalanobis'}
        if ~isempty(options.(pair{1}))
            option_word(options.Distance, pair(2), ['with the option ', pair{1}, ', the distance']);
            parameter = options.(pair{1});
        end
    end
    [measure, x, y] = statistics_metric(x, y, options.Distance, parameter);
    [d, places] = statistics_nearest(measure, x, y, whole_count(options.K, 1, 'K'), false);
    places = places.';
    d = d.';
end
