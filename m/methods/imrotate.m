function y = imrotate(x, varargin)
    % IMROTATE  Turn each plane of a gpuArray anticlockwise about its centre.
    %   Y = IMROTATE(X, DEGREES, METHOD, BOX). METHOD is 'nearest' (the default), 'bilinear' or 'bicubic'.
    %   BOX is 'loose', which holds the whole image, or 'crop', which keeps its size. Outside it is 0.
    %   Pixels at the edge are blended with that 0. With 'nearest', rounding decides which of two equally near
    %   pixels is taken. A logical image has device code only for 'nearest'.
    y = gpulab_call('imrotate', x, varargin{:});
end
