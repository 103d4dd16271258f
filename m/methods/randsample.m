function y = randsample(population, count, replaces, weights)
    % RANDSAMPLE  Draw a random sample on the device.
    %   Y = RANDSAMPLE(N, K) is a column of K different numbers from 1 to N, and RANDSAMPLE(V, K) takes them
    %   from the vector V. RANDSAMPLE(..., true) may repeat one, and RANDSAMPLE(..., REPLACE, W) draws in
    %   proportion to the weights W.
    %
    %   See also randperm, randi, gpurng.
    statistics_needs(nargin, 2);
    if ~isnumeric(population) && ~islogical(population)
        decline('a stream, or a population that is not numbers');
    elseif isscalar(population)
        total = whole_count(population, 0, 'the size of the population');
    elseif isvector(population)
        total = numel(population);
    else
        error('gpulab:size:mismatch', 'the population must be a vector, got the size %s', ...
              mat2str(size(population)));
    end
    count = whole_count(count, 0, 'the size of the sample');
    replaces = nargin > 2 && statistics_flag(replaces, false, 'the choice of replacement');
    if count > total && (~replaces || total == 0)
        error('gpulab:call:badArgument', 'cannot take %d of %d values', count, total);
    end
    prototype = gpuArray(0);
    if nargin > 3 && ~isempty(weights)
        y = weighted(gpuArray(statistics_reals(weights(:))), total, count, replaces);
    elseif replaces
        y = randi(max(total, 1), [count, 1], 'like', prototype);
    else
        y = randperm(total, count, 'like', prototype).';
    end
    if ~isscalar(population)
        population = gpuArray(population);
        y = population(y);
    end
end

function places = weighted(weights, total, count, replaces)
    facts = gather([all(weights >= 0 & isfinite(weights)), sum(weights > 0)]);
    if numel(weights) ~= total || ~facts(1)
        error('gpulab:call:badArgument', 'needs %d weights that are finite and not negative', total);
    elseif facts(2) < max(1, count * ~replaces)
        error('gpulab:call:badArgument', 'only %d weights are positive, too few for the sample', facts(2));
    end
    if replaces
        % A regrouped sum may fall by a rounding, and the edges must not.
        edges = cummax(cumsum(double(weights) / double(max(weights))));
        places = min(lookup(edges, rand(count, 1, 'like', edges) * edges(end)) + 1, total);
    else
        % The order in which exponential clocks ring is that of successive weighted draws.
        keys = cast(log(double(weights)) - log(-log(rand(total, 1, 'like', gpuArray(0)))), ...
                    underlyingType(weights));
        gpulab.eval(keys);
        [~, places] = maxk(keys, count, 1);
    end
end
