function [counts, x_edges, y_edges, x_bins, y_bins] = histcounts2(x, y, varargin)
    % HISTCOUNTS2  Count pairs of elements of gpuArrays in a grid of bins.
    %   [N, XEDGES, YEDGES, BINX, BINY] = HISTCOUNTS2(X, Y), HISTCOUNTS2(X, Y, NBINS) or
    %   HISTCOUNTS2(X, Y, XEDGES, YEDGES). The options are 'NumBins', 'BinWidth', 'XBinEdges', 'YBinEdges',
    %   'XBinLimits', 'YBinLimits', 'BinMethod' ('auto', 'scott', 'fd' or 'integers') and 'Normalization'.
    %   Bins that it chooses have round widths, which have not been compared with MATLAB's.
    %
    %   See also histcounts.
    statistics_needs(nargin, 2);
    if ~isequal(size(x), size(y))
        error('gpulab:size:mismatch', 'X and Y must have one size, got %s and %s', ...
              mat2str(size(x)), mat2str(size(y)));
    end
    options = struct('NumBins', [], 'BinWidth', [], 'XBinEdges', [], 'YBinEdges', [], 'XBinLimits', [], ...
                     'YBinLimits', [], 'BinMethod', 'auto', 'Normalization', 'count');
    rest = varargin;
    if numel(rest) >= 2 && isnumeric(rest{1}) && isnumeric(rest{2})
        rest = [{'XBinEdges'}, rest(1), {'YBinEdges'}, rest(2:end)];
    elseif ~isempty(rest) && isnumeric(rest{1})
        rest = [{'NumBins'}, rest];
    end
    options = named_options(options, rest);
    if numel(options.NumBins) > 2 || numel(options.BinWidth) > 2
        error('gpulab:call:badArgument', 'the count or the width of bins must be one number or two');
    end
    [x_edges, x_bins] = bins_of(gpuArray(x), 1, options.XBinEdges, options.XBinLimits, options);
    [y_edges, y_bins] = bins_of(gpuArray(y), 2, options.YBinEdges, options.YBinLimits, options);
    inside = x_bins > 0 & y_bins > 0;
    x_bins = x_bins .* inside;
    y_bins = y_bins .* inside;

    % Row 1 and column 1 take the pairs that are in no bin.
    shape = [numel(x_edges), numel(y_edges)];
    counts = reshape(accumarray(1 + x_bins(:) + shape(1) * y_bins(:), 1, [prod(shape), 1]), shape);
    areas = diff(double(x_edges(:))) .* diff(double(y_edges(:))).';
    counts = normalized(counts(2:end, 2:end), options.Normalization, areas, numel(x));
end

function [edges, bins] = bins_of(values, side, edges, limits, options)
    method = option_word(options.BinMethod, {'auto', 'scott', 'integers', 'fd'}, 'BinMethod');
    if isscalar(edges)
        error('gpulab:call:badArgument', 'a list of edges needs at least two');
    elseif ~isempty(edges)
        choice = {edges};
    elseif ~isempty(options.NumBins)
        choice = {whole_count(options.NumBins(min(side, end)), 1, 'the count of bins')};
    elseif ~isempty(options.BinWidth)
        choice = {'BinWidth', gather(options.BinWidth(min(side, end)))};
    elseif strcmp(method, 'integers')
        choice = {'BinMethod', method};
    else
        choice = by_rule(values, gather(limits), method);
    end
    if ~isempty(limits)
        choice = [choice, {'BinLimits', gather(limits)}];
    end
    [~, edges, bins] = histcounts(values, choice{:});
end

% The rules are those of histcounts, but for two dimensions they have the fourth root of the count.
function choice = by_rule(values, limits, method)
    values = double(values(:));
    counted = isfinite(values);
    if numel(limits) == 2
        counted = counted & values >= limits(1) & values <= limits(2);
    end
    values = merge(counted, values, NaN);
    facts = gather([max([values; NaN]) - min([values; NaN]), sum(counted), any(mod(values, 1) > 0)]);
    [span, count] = deal(facts(1), facts(2));
    if numel(limits) == 2
        span = double(limits(2)) - double(limits(1));
    end
    if ~(facts(1) > 0) || (strcmp(method, 'auto') && span <= 50 && ~facts(3))
        choice = {'BinMethod', method};
        return
    elseif strcmp(method, 'fd')
        width = 2 * max(gather(iqr(values(counted))), facts(1) / 10) / count^0.25;
    else
        width = 3.5 * gather(std(values, 'omitnan')) / count^0.25;
    end
    most_bins = 1024;
    if numel(limits) == 2
        choice = {min(ceil(span / width), most_bins)};
    else
        decade = 10^floor(log10(width));
        round_widths = [1 2 3 5 10] * decade;
        width = round_widths(1 + nnz(width / decade >= [1.5 2.5 4 7.5]));
        choice = {'BinWidth', max(width, span / most_bins)};
    end
end

function counts = normalized(counts, kind, areas, total)
    kinds = {'count', 'probability', 'percentage', 'countdensity', 'pdf', 'cumcount', 'cdf'};
    switch option_word(kind, kinds, 'Normalization')
        case 'probability'
            counts = counts / total;
        case 'percentage'
            counts = 100 * counts / total;
        case 'countdensity'
            counts = counts ./ areas;
        case 'pdf'
            counts = counts ./ areas / total;
        case 'cumcount'
            counts = cumsum(cumsum(counts, 1), 2);
        case 'cdf'
            counts = cumsum(cumsum(counts, 1), 2) / total;
    end
end
