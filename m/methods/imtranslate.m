function [y, reference] = imtranslate(x, varargin)
    % IMTRANSLATE  Move each plane of a gpuArray.
    %   Y = IMTRANSLATE(X, [RIGHT DOWN], METHOD, NAME, VALUE, ...). METHOD is 'linear' (the default),
    %   'nearest' or 'cubic'. 'FillValues' is the value outside, or one for each plane; by default 0.
    %   'OutputView' is 'same', or 'full' to hold the image both before and after the move.
    %   Pixels at the edge are blended with the value outside. There is no device code for moves in three
    %   dimensions, spatial references, 'nearest' halfway between two pixels, or blending the pixels of a
    %   logical image.
    if nargout > 1
        decline('spatial references');
    end
    reference = [];
    y = gpulab_call('imtranslate', x, varargin{:});
end
