function [clusters, centres, sums, distances] = kmeans(x, k, varargin)
    % KMEANS  Sort the rows of a gpuArray into K clusters.
    %   [IDX, C, SUMD, D] = KMEANS(X, K). The options are 'Distance' ('sqeuclidean', 'cityblock', 'cosine' or
    %   'correlation'), 'Start' ('plus', 'sample', 'uniform' or the centres), 'Replicates', 'MaxIter' and
    %   'EmptyAction' ('singleton' or 'error'). A row with NaN is in no cluster. Each step waits once.
    %   There is no device code for 'hamming', 'cluster', 'drop', 'Display' or 'OnlinePhase'.
    %
    %   See also knnsearch, gpurng.
    statistics_needs(nargin, 2);
    x = statistics_points(x);
    [options, k] = read_options(k, size(x, 2), varargin);
    kept = ~any(isnan(x), 2);
    is_whole = gather(all(kept));
    if ~is_whole
        x = x(kept, :);
    end
    if size(x, 1) < k
        error('gpulab:call:badArgument', '%d clusters need as many rows without NaN, got %d', k, size(x, 1));
    end
    measure = statistics_metric(x, x, strrep(options.Distance, 'sq', 'squared'), []);
    if any(strcmp(options.Distance, {'cosine', 'correlation'}))
        x = statistics_directions(x, options.Distance);
        of_directions = measure;
        measure = @(centres, points) of_directions(statistics_directions(centres, options.Distance), points);
    end
    if ~gather(all(isfinite(x(:))))
        error('gpulab:value:domain', 'a row is infinite, or has no direction for the distance %s', ...
              options.Distance);
    end
    for replicate = 1:options.Replicates
        start = first_centres(x, k, measure, options.Start, replicate);
        [found, middles, own] = settled(x, start, measure, options);
        if replicate == 1 || gather(sum(own) < sum(best))
            [clusters, centres, best] = deal(found, middles, own);
        end
    end
    sums = sum(merge(clusters == 1:k, best, 0), 1).';
    if nargout > 3
        distances = measure(centres, x).';
    end
    if ~is_whole
        clusters = statistics_rows(clusters, kept);
        if nargout > 3
            distances = statistics_rows(distances, kept);
        end
    end
end

function [options, k] = read_options(k, width, pairs)
    options = struct('Distance', 'sqeuclidean', 'Start', 'plus', 'Replicates', [], 'MaxIter', 100, ...
                     'EmptyAction', 'singleton', 'Display', 'off', 'OnlinePhase', 'off');
    options = named_options(options, pairs, {'Options'});
    options.Distance = choice(options, 'Distance', {'sqeuclidean', 'cityblock', 'cosine', 'correlation'}, ...
                              {'hamming'});
    options.EmptyAction = choice(options, 'EmptyAction', {'singleton', 'error'}, {'drop'});
    choice(options, 'Display', {'off'}, {'final', 'iter'});
    choice(options, 'OnlinePhase', {'off'}, {'on'});
    options.MaxIter = whole_count(options.MaxIter, 1, 'MaxIter');
    if isempty(options.Replicates)
        options.Replicates = size(options.Start, 3);
    end
    options.Replicates = whole_count(options.Replicates, 1, 'Replicates');
    if isnumeric(options.Start) && isempty(k)
        k = size(options.Start, 1);
    end
    k = whole_count(k, 1, 'the count of clusters');
    if ~isnumeric(options.Start)
        options.Start = choice(options, 'Start', {'plus', 'sample', 'uniform'}, {'cluster'});
    elseif ndims(options.Start) > 3 || ~isequal(size(options.Start, 1:3), [k, width, options.Replicates])
        error('gpulab:size:mismatch', 'Start must be %dx%d for each of %d replicates, got the size %s', ...
              k, width, options.Replicates, mat2str(size(options.Start)));
    end
end

function word = choice(options, name, offered, declined)
    word = option_word(options.(name), [offered, declined], name);
    if any(strcmp(word, declined))
        decline(['the ', name, ' ', word]);
    end
end

function centres = first_centres(x, k, measure, start, replicate)
    [count, width] = size(x);
    if isnumeric(start)
        centres = cast(gpuArray(statistics_reals(start(:, :, replicate))), underlyingType(x));
    elseif strcmp(start, 'sample')
        centres = x(randsample(gpuArray(count), k), :);
    elseif strcmp(start, 'uniform')
        centres = min(x, [], 1) + range(x, 1) .* rand(k, width, 'like', x);
    else
        % A row wins this race with a chance in proportion to its distance from the centres so far.
        centres = cell(k, 1);
        gaps = 1;
        for cluster = 1:k
            [~, winner] = max(gaps ./ -log(rand(1, count, 'like', x)));
            centres{cluster} = x(winner, :);
            if cluster == 1
                gaps = Inf;
            end
            gaps = min(gaps, measure(centres{cluster}, x));
        end
        centres = cat(1, centres{:});
    end
end

% Lloyd's iteration. OWN is each row's distance from its centre.
function [clusters, centres, own] = settled(x, centres, measure, options)
    k = size(centres, 1);
    clusters = 0;
    for step = 0:options.MaxIter
        before = clusters;
        [own, clusters] = statistics_nearest(measure, centres, x, 1, false);
        own = own.';
        clusters = clusters.';
        counts = sum(clusters == 1:k, 1).';
        facts = gather([counts; any(clusters ~= before)]);
        sizes = facts(1:k);
        if any(sizes == 0)
            if strcmp(options.EmptyAction, 'error')
                error('gpulab:value:domain', 'a cluster lost all its rows at step %d', step + 1);
            end
            [clusters, own, sizes] = with_singletons(clusters, own, sizes);
            facts(end) = gather(any(clusters ~= before));
        end
        if ~facts(end)
            return
        elseif step < options.MaxIter
            centres = centres_of(x, clusters, sizes, options.Distance);
        end
    end
    warning('gpulab:kmeans:notConverged', 'kmeans: did not converge in %d steps', options.MaxIter);
end

% Each empty cluster takes the row that is farthest from its centre, of those that are not alone.
function [clusters, own, sizes] = with_singletons(clusters, own, sizes)
    for empty = find(sizes == 0).'
        shared = gpuArray(sizes > 1);
        [~, row] = max(merge(shared(clusters), own, -1));
        loser = gather(clusters(row));
        sizes([loser, empty]) = [sizes(loser) - 1, 1];
        clusters(row) = empty;
        own(row) = 0;
    end
end

function centres = centres_of(x, clusters, sizes, distance)
    k = numel(sizes);
    if strcmp(distance, 'cityblock')
        [~, order] = sort(clusters);
        ends = cumsum(sizes);
        centres = cell(k, 1);
        for cluster = 1:k
            centres{cluster} = median(x(order(ends(cluster) - sizes(cluster) + 1:ends(cluster)), :), 1);
        end
        centres = cat(1, centres{:});
    else
        totals = sum((clusters == reshape(1:k, 1, 1, k)) .* x, 1);
        centres = reshape(totals, [], k).' ./ sizes;
    end
end
