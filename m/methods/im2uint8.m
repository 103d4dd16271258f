function y = im2uint8(varargin)
    % IM2UINT8  An image on the device as uint8, in which black is 0 and white is 255.
    %   Y = IM2UINT8(X).
    %   There is no device code for indexed images.
    narginchk(1, 2);
    y = image_in_class('uint8', varargin{:});
end
