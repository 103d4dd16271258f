function results = image_gradient_edges(x, method, threshold, options, as_package, with_derivatives)
    % IMAGE_GRADIENT_EDGES  The outputs of EDGE, as a cell, for a threshold on the gradient.
    [direction, thins] = deal('both', true);
    for k = 1:numel(options)
        word = option_word(options{k}, {'both', 'horizontal', 'vertical', 'thinning', 'nothinning'});
        if any(strcmp(word, {'thinning', 'nothinning'}))
            thins = strcmp(word, 'thinning');
        else
            direction = word;
        end
    end
    is_roberts = strcmp(method, 'roberts');
    if is_roberts
        kernels = {[1 0; 0 -1] / 2, [0 1; -1 0] / 2};
    else
        weights = struct('sobel', [1 2 1; 0 0 0; -1 -2 -1] / 8, 'prewitt', [1 1 1; 0 0 0; -1 -1 -1] / 6, ...
                         'kirsch', [3 3 3; 3 0 3; -5 -5 -5] / 30);
        kernels = {weights.(method)', weights.(method)};
    end
    [has_first, has_second] = deal(~strcmp(direction, 'horizontal'), ~strcmp(direction, 'vertical'));
    measure = @(x) gradient_energy(x, kernels, has_first, has_second);
    % The package takes Roberts's differences in the image's own class.
    if ~as_package || is_roberts
        [energy, first, second] = measure(x);
    elseif with_derivatives
        [energy, first, second] = measure(im2double(x));
    else
        energy = in_doubles(measure, x);
    end
    if isempty(threshold)
        cutoff = (4 + 2 * is_roberts) * mean(energy(:));
        threshold = sqrt(cutoff);
    else
        cutoff = threshold^2;
    end
    found = energy > cutoff;
    if thins
        near = image_shifts(energy, 0);
        if as_package
            is_crest = @(i, j) energy > near(-i, -j) & energy > near(i, j);
            found = found & (is_crest(0, 1) | is_crest(1, 0));
        else
            % Of two equal pixels the later is kept.
            is_crest = @(i, j) energy >= near(-i, -j) & energy > near(i, j);
            lead = abs(first) * has_first - abs(second) * has_second;
            found = found & ((lead >= 0 | is_roberts) & is_crest(0, 1) | ...
                             (lead <= 0 | is_roberts) & is_crest(1, 0));
        end
    end
    results = {found, threshold};
    if with_derivatives
        results(3:4) = {first, second};
    end
end

function [energy, first, second] = gradient_energy(x, kernels, has_first, has_second)
    first = imfilter(x, kernels{1}, 'replicate');
    second = imfilter(x, kernels{2}, 'replicate');
    if has_first && has_second
        energy = first.^2 + second.^2;
    elseif has_first
        energy = first.^2;
    else
        energy = second.^2;
    end
end

% MEASURE(IM2DOUBLE(X)), which looks only at a pixel's neighbours. Singles go in strips, to spare memory.
function y = in_doubles(measure, x)
    if ~strcmp(underlyingType(x), 'single') || isempty(x)
        y = measure(im2double(x));
        return
    end
    [count, axis] = max(size(x));
    step = ceil(count / 6);
    [from, kept, to] = deal({':', ':'});
    y = zeros(size(x), 'like', gpuArray(0));
    for first = 1:step:count
        last = min(first + step - 1, count);
        before = first > 1;
        from{axis} = first - before:min(last + 1, count);
        kept{axis} = before + 1:before + 1 + last - first;
        to{axis} = first:last;
        part = measure(double(x(from{:})));
        y(to{:}) = part(kept{:});
        part = []; %#ok<NASGU> its memory is wanted
        gpulab.eval(y);
    end
end
