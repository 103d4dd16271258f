function y = imadjust(x, from, to, gamma)
    % IMADJUST  Map the intensities of a gpuArray from one range to another.
    %   Y = IMADJUST(X) stretches a grey image so that 1% of it is black and 1% is white.
    %   Y = IMADJUST(X, [LOW; HIGH], [BOTTOM; TOP], GAMMA) takes limits from 0 to 1, where [] is [0; 1].
    %   For a colour image or a colour map, each argument may have a column for each channel.
    %   NaN counts as white.
    [x, type] = image_input(x, 'intensity');
    if nargin < 2 && ~ismatrix(x)
        error('gpulab:call:badArgument', 'a colour image needs limits, such as stretchlim(x)');
    elseif nargin < 2
        from = image_limits(x, [0.01 0.99]);
    else
        from = limits_of(from, 'the input limits');
        if any(from(1, :) >= from(2, :))
            error('gpulab:call:badArgument', 'each lower input limit must be below its upper one');
        end
    end
    if nargin < 3
        to = [];
    end
    if nargin < 4
        gamma = 1;
    end
    to = limits_of(to, 'the output limits');
    gamma = image_numbers(gamma, 'gamma', 'non-negative', [1 3]);
    along = @(values) values;
    if size(x, 3) == 3
        along = @(values) reshape(values, 1, 1, []);
    elseif max([size(from, 2), size(to, 2), numel(gamma)]) > 1 && ~(ismatrix(x) && size(x, 2) == 3)
        error('gpulab:size:mismatch', 'values for three channels need a colour image or a colour map');
    end
    if isinteger(x)
        x = image_convert(x, 'double');
    end
    % NaN counts as the upper limit.
    y = max(min((x - along(from(1, :))) ./ along(from(2, :) - from(1, :)), 1), 0);
    if any(gamma ~= 1)
        y = y.^along(gamma);
    end
    y = image_convert(y .* along(to(2, :) - to(1, :)) + along(to(1, :)), type);
end

function limits = limits_of(limits, what)
    if isempty(limits)
        limits = [0; 1];
    elseif numel(limits) ~= 2 && ~isequal(size(limits), [2 3])
        error('gpulab:call:badArgument', '%s must have two elements or be 2-by-3, got %s', what, ...
              mat2str(size(limits)));
    end
    limits = reshape(image_numbers(limits, what, 'from 0 to 1'), 2, []);
end
