function [score, map] = ssim(x, reference, varargin)
    % SSIM  The structural similarity of two images or volumes on the device.
    %   [SCORE, MAP] = SSIM(X, REFERENCE, NAME, VALUE, ...). The options are 'Radius', the Gaussian's
    %   standard deviation, by default 1.5; 'DynamicRange'; 'RegularizationConstants'; and 'Exponents'.
    %   An array of three dimensions counts as a volume.
    %   There is no device code for 'DataFormat' or empty images.
    [x, reference, type] = image_pair(x, reference);
    [black, span] = image_range(type);
    options = named_options(struct('Radius', 1.5, 'DynamicRange', span, 'RegularizationConstants', [], ...
                                   'Exponents', [1 1 1], 'DataFormat', []), varargin);
    if ~isempty(options.DataFormat)
        decline('''DataFormat''');
    elseif isempty(x)
        decline('empty images');
    elseif ndims(x) > 3
        error('gpulab:call:badArgument', 'the images must have two or three dimensions, got %d', ndims(x));
    end
    sigmas = image_numbers(options.Radius, 'Radius', 'positive', 1) * ones(1, ndims(x));
    powers = image_numbers(options.Exponents, 'Exponents', 'non-negative', 3);
    c = (image_numbers(options.DynamicRange, 'DynamicRange', 'positive', 1) * [0.01 0.03 0.03]).^2 ./ [1 1 2];
    if ~isempty(options.RegularizationConstants)
        c = image_numbers(options.RegularizationConstants, 'RegularizationConstants', 'non-negative', 3);
    end
    kernels = image_gaussians(sigmas, 2 * ceil(3 * sigmas) + 1);
    local = @(values) image_filter(values, kernels, 'replicate');
    [a, b] = deal(as_float(x) - black, as_float(reference) - black);
    [mean_a, mean_b] = deal(local(a), local(b));
    covariance = local(a .* b) - mean_a .* mean_b;
    map = term(2 * mean_a .* mean_b + c(1), mean_a.^2 + mean_b.^2 + c(1), powers(1));
    if c(3) == c(2) / 2 && all(powers(2:3) == 1)
        variances = local(a .* a + b .* b) - (mean_a.^2 + mean_b.^2);
        map = map .* term(2 * covariance + c(2), variances + c(2), 1);
    else
        variance_a = max(local(a .* a) - mean_a.^2, 0);
        variance_b = max(local(b .* b) - mean_b.^2, 0);
        spread = sqrt(variance_a .* variance_b);
        map = map .* term(2 * spread + c(2), variance_a + variance_b + c(2), powers(2)) .* ...
            term(covariance + c(3), spread + c(3), powers(3));
    end
    score = mean(map(:));
end

% Where there is nothing to compare, the images agree. A fractional power takes no negative base.
function y = term(above, below, power)
    y = merge(below == 0, ones(1, 'like', below), above ./ below);
    if power ~= fix(power)
        y = image_clamp(y, 0, Inf).^power;
    elseif power ~= 1
        y = y.^power;
    end
end
