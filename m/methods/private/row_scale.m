function scale = row_scale(sums)
    % ROW_SCALE  The least of a matrix's SUMS of magnitudes that is not zero, or 1, on the host.
    if ~gather(allfinite(sums))
        error('gpulab:value:notFinite', 'the matrix holds Inf or NaN');
    end
    scale = gather(min(sums ./ (sums > 0)));
    if isnan(scale)
        scale = 1;
    end
end
