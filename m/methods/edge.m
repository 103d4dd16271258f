function varargout = edge(x, method, varargin)
    % EDGE  Find the edges in a grey image on the device.
    %   [BW, THRESHOLD] = EDGE(X, METHOD, THRESHOLD, ...) chooses a threshold that is [] or left out.
    %     'sobel' (the default), 'prewitt', 'roberts'   Then a direction, and 'thinning' or 'nothinning'.
    %                                                   Two more outputs are the derivatives.
    %     'log', 'zerocross'                            Then sigma, by default 2; or a filter.
    %     'canny'                                       [LOW HIGH] or HIGH; then sigma, by default sqrt(2).
    %   With Octave's image package loaded, thresholds and thinning are the package's, and so is 'kirsch'.
    %   There is no device code for 'approxcanny', 'lindeberg' or 'andy', or for a call with no output.
    %
    %   Package: image
    narginchk(1, 5);
    x = image_input(x, {'logical', 'uint8', 'uint16', 'int16', 'single', 'double'});
    if ~ismatrix(x)
        error('gpulab:size:notMatrix', 'the image must have two dimensions, got %s; see rgb2gray', ...
              mat2str(size(x)));
    elseif nargin < 2
        method = 'sobel';
    end
    method = option_word(method, {'sobel', 'prewitt', 'roberts', 'log', 'zerocross', 'canny', 'kirsch', ...
                                  'approxcanny', 'lindeberg', 'andy'}, 'the method');
    as_package = image_package_is_loaded();
    if any(strcmp(method, {'approxcanny', 'lindeberg', 'andy'})) || (strcmp(method, 'kirsch') && ~as_package)
        decline(['the method ''', method, '''']);
    elseif nargout == 0
        decline('showing the edges, as a call with no output does');
    elseif ~as_package && ~isfloat(x)
        x = im2single(x);
    end
    [threshold, options] = deal([], varargin);
    first = find(cellfun(@isnumeric, options), 1);
    if ~isempty(first)
        threshold = image_numbers(options{first}, 'the threshold', 'finite', 0:1 + strcmp(method, 'canny'));
        options(first) = [];
    end
    if any(strcmp(method, {'sobel', 'prewitt', 'roberts', 'kirsch'}))
        varargout = image_gradient_edges(x, method, threshold, options, as_package, nargout > 2);
    elseif numel(options) > 1 || nargout > 2
        error('gpulab:call:badArgument', ...
              '''%s'' takes a threshold and one more argument, and has two outputs', method);
    elseif strcmp(method, 'canny')
        varargout = image_canny_edges(x, threshold, read_sigma(options, sqrt(2)), as_package);
    elseif strcmp(method, 'log') || isempty(options)
        kernel = laplacian_of_gaussian(read_sigma(options, 2), as_package);
        varargout = crossings(x, kernel, threshold, 0.75, as_package);
    else
        kernel = reshape(image_numbers(options{1}, 'the filter', 'finite'), size(options{1}));
        varargout = crossings(x, kernel, threshold, 0.75 + 0.25 * as_package, as_package);
    end
    varargout{2} = gpuArray(varargout{2});
end

function sigma = read_sigma(options, sigma)
    if ~isempty(options)
        sigma = image_numbers(options{1}, 'sigma', 'positive', 1);
    end
end

function kernel = laplacian_of_gaussian(sigma, as_package)
    squares = (-ceil(3 * sigma):ceil(3 * sigma)).^2;
    squares = squares + squares';
    bell = exp(-squares / (2 * sigma^2));
    kernel = bell / sum(bell(:)) .* (squares / sigma^2 - 2) / sigma^2;
    if as_package
        kernel = kernel / (2 * pi * sigma^2);
    else
        kernel = kernel - mean(kernel(:));
    end
end

% Where the filtered image changes sign. With no threshold, it is a SHARE of the mean magnitude.
function results = crossings(x, kernel, threshold, share, as_package)
    if as_package
        level = image_filter(x, {kernel}, 0);
    else
        level = image_filter(x, {rot90(kernel, 2)}, 'replicate');
    end
    if isempty(threshold)
        threshold = share * mean(abs(level(:)));
    end
    near = image_shifts(level, NaN);
    if as_package
        found = level >= 0 & abs(level) > threshold & ...
            (near(-1, 0) < 0 | near(1, 0) < 0 | near(0, -1) < 0 | near(0, 1) < 0);
    else
        % A step marks its negative side, or the zero within it.
        steps_up = @(other) level < 0 & other > 0 & other - level > threshold;
        straddles = @(one, other) level == 0 & one .* other < 0 & abs(one - other) > 2 * threshold;
        found = steps_up(near(-1, 0)) | steps_up(near(1, 0)) | steps_up(near(0, -1)) | ...
            steps_up(near(0, 1)) | straddles(near(-1, 0), near(1, 0)) | straddles(near(0, -1), near(0, 1));
        found = found & image_interior(x);
    end
    results = {found, threshold};
end
