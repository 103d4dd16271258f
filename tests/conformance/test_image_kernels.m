function tests = test_image_kernels()
    % The kernels that filter, warp and project images, at sizes that span several tiles and use tables.
    tests = localfunctions();
end

function x = scene(varargin)
    x = reshape(mod((1:prod([varargin{:}])).^2 * 7, 251), varargin{:});
end

function same(actual, expected, tolerance)
    assert(underlyingType(actual), class(expected));
    assert(double(gather(actual)), double(expected), tolerance);
end

function x = padded(x, margin, how)
    for d = 1:2
        n = size(x, 1);
        k = -margin(d):n + margin(d) - 1;
        places = struct('replicate', min(max(k, 0), n - 1), 'circular', mod(k, n), ...
                        'symmetric', min(mod(k, 2 * n), mod(-1 - k, 2 * n)));
        if ischar(how)
            x = x(places.(how) + 1, :, :);
        else
            band = how + zeros(margin(d), size(x, 2), size(x, 3));
            x = [band; x; band];
        end
        x = permute(x, [2 1 3]);
    end
end

function taps = gaussian(sigma)
    taps = exp(-(-2 * sigma:2 * sigma)'.^2 / (2 * sigma^2));
    taps = taps / sum(taps);
end

function test_a_separable_filter_takes_one_launch_with_any_padding()
    x = scene(131, 70, 2);
    g = gpuArray(x);
    for how = {'replicate', 'symmetric', 'circular', 7}
        before = gpulab.stats();
        y = imgaussfilt(g, [2 1], 'Padding', how{1});
        same(y, convn(padded(x, [4 2], how{1}), gaussian(2) * gaussian(1)', 'valid'), 1e-12);
        after = gpulab.stats();
        assert(after.launches - before.launches, 1);
    end
    expected = convn(padded(x, [4 4], 'replicate'), gaussian(2) * gaussian(2)', 'valid');
    same(imgaussfilt(single(g), 2), single(expected), 1e-4);
    same(imgaussfilt(uint8(g), 2), uint8(expected), 0);
    wide = (1:12)' * sin(1:11);
    same(imfilter(g, wide, 'conv', 'full'), convn(x, wide), 1e-9);
end

function test_a_filter_may_be_wider_than_the_image()
    x = scene(5, 6);
    h = gaussian(10) * gaussian(4)';
    for how = {'symmetric', 'circular', 7}
        same(imgaussfilt(gpuArray(x), [10 4], 'Padding', how{1}), ...
             conv2(padded(x, [20 8], how{1}), h, 'valid'), 1e-12);
    end
    same(imfilter(gpuArray(x), 3 * h, 7), conv2(padded(x, [20 8], 7), 3 * h, 'valid'), 1e-11);
end

function test_zero_taps_and_complex_values()
    x = scene(20, 30);
    h = [1 0 2; 0 0 0; 3 4 0];
    z = x + 1i * flipud(x);
    same(imfilter(gpuArray(z), h + 2i * h'), filter2(h + 2i * h', z), 0);
    same(imfilter(gpuArray(x), h, 1i), filter2(h, padded(x, [1 1], 1i), 'valid'), 0);
    same(imfilter(gpuArray(x), zeros(3)), 0 * x, 0);
    x(9, 9) = NaN;
    assert(nnz(isnan(gather(imfilter(gpuArray(x), h)))), 4);
    same(imfilter(gpuArray(logical([1 0; 0 0])), [0.3 0.5; 0 -1]'), false(2), 0);
    same(imfilter(gpuArray(logical([1 0 1])), [0.5 0.25 0]), logical([0 1 0]), 0);
end

function y = least_of(x, mask)
    margin = floor(size(mask) / 2);
    wide = padded(x, margin, Inf);
    [rows, columns] = find(mask);
    first = margin - floor((size(mask) - 1) / 2) - 1;
    y = Inf(size(x));
    for k = 1:numel(rows)
        y = min(y, wide(first(1) + rows(k) + (1:size(x, 1)), first(2) + columns(k) + (1:size(x, 2)), :));
    end
end

function test_extremes()
    x = scene(131, 40, 2);
    same(imerode(gpuArray(uint8(x)), true(7, 4)), uint8(least_of(x, true(7, 4))), 0);
    same(imdilate(gpuArray(x > 240), true(3, 5)), least_of(-(x > 240), true(3, 5)) < 0, 0);
    x(1:9, 1:9) = NaN;
    for mask = {true(7, 4), hypot(-5:5, (-5:5)') <= 5, eye(6), [1; 0; 1; 1]}
        same(imerode(gpuArray(x), mask{1}), least_of(x, mask{1}), 0);
    end
    large = intmax('int64') - int64([3 1 2]);
    assert(gather(imerode(gpuArray(large), [1 1])), large([1 3 3]));
    same(imdilate(gpuArray(cat(3, 1, 5, 2)), ones(1, 1, 2), 'full'), cat(3, 1, 5, 5, 2), 0);
    same(imclose(gpuArray([-5 -6 -7]), [1 0 1]), [-5 0 -5], 0);
end

% Bilinear resizing of N pixels as a matrix.
function weights = resizer(n, scale)
    centres = ((1:ceil(n * scale))' - 0.5) / scale + 0.5;
    weights = max(1 - abs(centres - (1 - n:2 * n)) * min(scale, 1), 0);
    weights = weights(:, n:-1:1) + weights(:, n + 1:2 * n) + weights(:, end:-1:2 * n + 1);
    weights = weights ./ sum(weights, 2);
end

function test_resizing_by_tables()
    x = scene(45, 37);
    g = gpuArray(x);
    for scales = [1.5 2.2; 0.9 0.6; 0.3 0.45]'
        expected = resizer(45, scales(1)) * x * resizer(37, scales(2))';
        same(imresize(g, 'Scale', scales, 'Method', 'bilinear'), expected, 1e-11);
    end
    same(imresize(g, 'Scale', scales, 'Method', {@(t) max(1 - abs(t), 0), 2}), expected, 1e-11);
    same(imresize(single(g + 2i), 1.5, 'bilinear'), ...
         single(resizer(45, 1.5) * x * resizer(37, 1.5)' + 2i), 1e-4);
    same(imresize(g > 99, 2, 'nearest'), kron(x, ones(2)) > 99, 0);
    x(3, 4) = Inf;
    same(imresize(gpuArray(x), 1), x, 0);
    assert_error(@() imresize(g, 2, {@(t) 1, 2}), 'gpulab:call:badArgument', 'weight');
    assert_error(@() imresize(g, 1e-12), 'gpulab:call:badArgument', 'too small');
    assert_error(@() imresize(g, 1e300), 'gpulab:call:badArgument', 'too large');
end

function test_turning()
    x = scene(70, 45);
    [across, down] = meshgrid((1:45) - 23, (1:70) - 35.5);
    columns = across * cosd(200) - down * sind(200) + 23;
    rows = down * cosd(200) + across * sind(200) + 35.5;
    expected = interp2(padded(x, [1 1], 0), columns + 1, rows + 1, 'linear', 0);
    same(imrotate(gpuArray(cat(3, x, -x)), 200, 'bilinear', 'crop'), cat(3, expected, -expected), 1e-10);
    same(imrotate(gpuArray(x), 200, 'crop'), ...
         interp2(padded(x, [1 1], 0), columns + 1, rows + 1, 'nearest', 0), 0);
    % Keys's cubic reproduces a quadratic.
    y = gather(imrotate(gpuArray((1:70)'.^2 .* (1:45)), 200, 'bicubic', 'crop'));
    inner = rows >= 2 & rows < 69 & columns >= 2 & columns < 44;
    assert(y(inner), rows(inner).^2 .* columns(inner), 1e-8);
    same(imtranslate(gpuArray(x), [1e15 0.5], 'FillValues', 3), 3 + 0 * x, 0);
end

function test_radon()
    x = scene(9, 12);
    degrees = [0 30 45 90 123 -170];
    [projections, places] = radon(gpuArray(x), degrees);
    same(places, (-9:9)', 0);
    [right, up] = meshgrid((0.75:0.5:12.25) - 6, 5 - (0.75:0.5:9.25));
    quarters = kron(x, ones(2) / 4);
    for k = 1:numel(degrees)
        shares = max(1 - abs(right(:)' * cosd(degrees(k)) + up(:)' * sind(degrees(k)) - (-9:9)'), 0);
        same(projections(:, k), shares * quarters(:), 1e-10);
    end
    same(radon(gpuArray(uint8(x)), gpuArray(degrees)), gather(projections), 0);
    assert(size(radon(gpuArray(zeros(100)))), [145 180]);
    assert_error(@() radon(gpuArray(ones(2, 2, 2))), 'gpulab:size:notMatrix', 'radon');
    assert_error(@() radon(gpuArray(x), NaN), 'gpulab:call:badArgument', 'finite');
end

function test_iradon()
    projections = gpuArray(scene(31, 12));
    probe = @(y) gather([y(1, 1), y(4, 15), y(11, 11), sum(y(:))]);
    % As scikit-image gives them.
    assert(probe(iradon(projections, 15, 21)), ...
           [-3.411331637997 -2.830571635088 40.34625941857 1340.522053495], 1e-9);
    assert(probe(iradon(projections, (0:11) * 15 + 1, 'nearest', 'Shepp-Logan', 1, 21)), ...
           [-5.650565609321 -3.759080215217 32.52551569314 1473.291286978], 1e-9);
    x = exp(-((1:32) - 12).^2 / 30 - ((1:32)' - 19).^2 / 20);
    projections = radon(gpuArray(x), 0:6:174);
    same(iradon(single(projections), [], 32), single(x), 0.04);
    for method = {'spline', 'pchip', 'v5cubic'}
        same(iradon(projections, 6, method{1}, 32), x, 0.03);
    end
    [y, response] = iradon(projections, 6, 'Hann', 0.5);
    assert([size(y), size(response), nnz(response)], [34 34 128 1 63]);
    same(iradon(gpuArray((1:5)'), 0, 'none', 3), repmat([2 3 4], 3, 1) * pi / 2, 1e-14);
    long = gpuArray(cos((1:301)' * [0.3 0.7]));
    whole = iradon(long, 40, 41);
    same(iradon(long, 40, 5), gather(whole(19:23, 19:23)), 1e-13);
    assert_error(@() iradon(projections, 1:3), 'gpulab:size:mismatch', '3 angles');
    assert_error(@() iradon(projections, 6, 'sharp'), 'gpulab:call:badOption', 'sharp');
end
