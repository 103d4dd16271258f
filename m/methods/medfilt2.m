function y = medfilt2(x, varargin)
    % MEDFILT2  The median round each pixel of a gpuArray, keeping its class.
    %   Y = MEDFILT2(X, [M N], PADDING), where either option may be left out. The window is 3 by 3 by
    %   default, and may also be a logical array. PADDING is 'zeros' (the default), 'symmetric', 'indexed',
    %   'replicate', 'circular' or a value. NaN counts as the largest value.
    %   So the result can differ from that of Octave's image package, which depends on where NaN lies in the
    %   window. There is no device code for windows of over three dimensions.
    %
    %   Package: image
    y = gpulab_call('medfilt2', ~isfloat(x) && image_package_is_loaded(), x, varargin{:});
end
