function c = normxcorr2(template, x)
    % NORMXCORR2  The correlation coefficient of a template with each part of an image, on the device.
    %   C = NORMXCORR2(TEMPLATE, X) has the size of a full convolution. The image is 0 outside,
    %   and C is 0 where the image is flat. A flat template is an error.
    template = double(image_input(template, 'real'));
    x = double(image_input(x, 'real'));
    if ~ismatrix(x) || ~ismatrix(template) || numel(template) < 2 || any(size(template) > size(x))
        error('gpulab:size:mismatch', ...
              'the template must be a matrix of several pixels that fits into the image, got %s and %s', ...
              mat2str(size(template)), mat2str(size(x)));
    end
    count = numel(template);
    template = template - template(1);
    if ~gather(any(template(:) ~= 0))
        error('gpulab:call:badArgument', 'the template is flat, so nothing correlates with it');
    end
    template = rot90(template - mean(template(:)), 2);
    if count <= 400
        products = conv2(x, template);
    else
        extents = size(x) + size(template) - 1;
        padded = arrayfun(@signal_fast_length, extents);
        products = fft2(x, padded(1), padded(2)) .* fft2(template, padded(1), padded(2));
        % Each stage is finished before the next takes memory.
        gpulab.eval(products);
        products = real(ifft2(products));
        products = products(1:extents(1), 1:extents(2));
        gpulab.eval(products);
    end
    box_sum = @(values) conv2(conv2(values, ones(size(template, 1), 1)), ones(1, size(template, 2)));
    squares = box_sum(x .* x);
    spread = squares - box_sum(x).^2 / count;
    energy = sum(template(:).^2);
    is_flat = spread <= squares * (2 * sum(size(template)) * eps);
    c = merge(is_flat, 0, image_clamp(products ./ sqrt(abs(spread) * energy), -1, 1));
end
