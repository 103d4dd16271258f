function y = stdfilt(x, mask, varargin)
    % STDFILT  The standard deviation round each pixel of a gpuArray, as doubles.
    %   Y = STDFILT(X, MASK), where MASK holds zeros and ones, by default true(3). The image is mirrored
    %   at its edges, unless a third argument gives a way of padding as for IMGAUSSFILT.
    %
    %   Package: image
    [x, type] = image_input(x, 'real');
    if nargin < 2
        mask = true(3);
    elseif isnumeric(mask)
        mask = mask ~= 0;
    end
    mask = image_neighbourhood(mask);
    how = 'symmetric';
    if nargin > 3 || (nargin == 3 && any(strcmpi(varargin{1}, {'reflect', 'zeros'})))
        decline('this padding');
    elseif nargin == 3
        how = image_padding(varargin{1});
    end
    count = nnz(mask);
    kernel = {double(reshape(flip(mask(:)), size(mask)))};
    if ~ischar(how)
        how = double(cast(how, type));
    end
    x = double(x);
    total = image_filter(x, kernel, how);
    if isempty(x)
        y = x;
        return
    elseif any(strcmp(type, {'logical', 'int8', 'uint8'})) && ischar(how)
        % These sums are exact, so nothing is lost where they cancel.
        squares = (count * image_filter(x .* x, kernel, how) - total .* total) / count;
    else
        squares = squared_deviations(x, total / count, mask, how);
    end
    % For one pixel the package divides by zero.
    y = sqrt(squares / (count - (count > 1 || image_package_is_loaded())));
end

function squares = squared_deviations(x, means, mask, how)
    rank = max(ndims(x), ndims(mask));
    extents = image_size(x, rank);
    reach = image_size(mask, rank) - 1;
    % Padding would dwarf a dimension that is shorter than the window, so that is folded for each offset.
    is_folded = reach > extents & ischar(how);
    before = floor(reach / 2);
    x = image_pad(x, before .* ~is_folded, (reach - before) .* ~is_folded, how);
    [cells, places] = deal(cell(1, rank));
    [cells{:}] = ind2sub(reach + 1, find(mask(:)));
    squares = 0;
    for offsets = [cells{:}]' - 1
        for d = 1:rank
            places{d} = offsets(d) + 1:offsets(d) + extents(d);
            if is_folded(d)
                places{d} = image_places(places{d} - before(d), extents(d), how);
            end
        end
        squares = squares + (x(places{:}) - means).^2;
    end
end
