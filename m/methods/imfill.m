function [y, places] = imfill(x, varargin)
    % IMFILL  Fill the holes of an image on the device, or flood its background from some pixels.
    %   Y = IMFILL(X, CONNECTIVITY, 'holes') raises each region that is darker than all round it. A grey image
    %   needs no 'holes'. Y = IMFILL(X, PLACES, CONNECTIVITY) floods a logical image from PLACES: a column of
    %   indices, or rows of subscripts. CONNECTIVITY is as for IMRECONSTRUCT; by default only sides touch.
    %   There is no device code for choosing PLACES with the mouse.
    %
    %   Package: image
    narginchk(1, 3);
    x = image_input(x, 'real');
    fills_holes = nargin > 1 && ~isnumeric(varargin{end}) && ~islogical(varargin{end});
    if fills_holes
        option_word(varargin{end}, {'holes'});
        varargin(end) = [];
    end
    if islogical(x) && ~fills_holes
        if isempty(varargin) || isequal(gather(varargin{1}), 0)
            decline('choosing pixels with the mouse');
        end
        places = read_places(gather(varargin{1}), size(x));
        seeds = false(size(x), 'like', x);
        seeds(places) = true;
        y = x | gpulab_call('reconstruct', seeds, ~x, image_connectivity(x, varargin(2:end), 1));
        return
    elseif numel(varargin) > 1 || nargout > 1
        error('gpulab:call:badArgument', 'only a logical image, without ''holes'', takes or gives places');
    end
    touching = image_connectivity(x, varargin, 1);
    % Light spreads in from the border of the negative, and cannot get into a hole.
    mask = negative(x);
    if islogical(x)
        seeds = on_border(x, touching);
    else
        seeds = merge(on_border(x, touching), mask, cast(-Inf, underlyingType(x)));
    end
    y = negative(gpulab_call('reconstruct', seeds, mask, touching));
end

function x = negative(x)
    if isfloat(x)
        x = -x;
    else
        x = imcomplement(x);
    end
end

% Only an axis along which pixels touch has a border.
function border = on_border(x, touching)
    border = false(size(x), 'like', gpuArray(false));
    for d = 1:3
        faces = permute(touching, [d, 1:d - 1, d + 1:3]);
        if any(faces(1, :))
            along = reshape(gpuArray(1):size(x, d), [ones(1, d - 1), size(x, d), 1]);
            border = border | along == 1 | along == size(x, d);
        end
    end
end

function places = read_places(given, extents)
    if ~isempty(given) && (~ismatrix(given) || ~any(size(given, 2) == [1, numel(extents)]))
        error('gpulab:call:badArgument', ...
              'the places must be a column of indices, or rows of %d subscripts', numel(extents));
    elseif size(given, 2) ~= numel(extents)
        extents = prod(extents);
    end
    places = reshape(image_numbers(given, 'the places', 'whole, from 1 up'), [], numel(extents));
    is_inside = all(places <= extents, 2);
    if ~all(is_inside)
        warning('gpulab:call:outsideImage', 'imfill: places outside the image are left out');
    end
    places = (places(is_inside, :) - 1) * cumprod([1, extents(1:end - 1)])' + 1;
end
