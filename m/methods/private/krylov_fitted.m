function options = krylov_fitted(options, count, start, columns, inputs, outputs)
    % KRYLOV_FITTED  Narrow the default basis, where that keeps memory within four times the data.
    %   The iteration needs COLUMNS more that are like START. INPUTS are the matrices, and the results have
    %   OUTPUTS such columns.
    trifle = 2^18;
    column = array_bytes(start);
    room = floor(4 * sum(cellfun(@array_bytes, inputs)) / column + 4 * outputs - columns) - 1;
    usual = options.SubspaceDimension;
    if options.has_width || usual * column < trifle || room >= usual || room < max(count + 3, 1.5 * count)
        return
    end
    options.SubspaceDimension = room;
    % A narrower basis restarts more often, and gains less from each product.
    if ~options.has_limit
        options.MaxIterations = ceil(options.MaxIterations * ((usual - count) / (room - count))^2);
    end
end
