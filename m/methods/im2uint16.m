function y = im2uint16(varargin)
    % IM2UINT16  An image on the device as uint16, in which black is 0 and white is 65535.
    %   Y = IM2UINT16(X).
    %   There is no device code for indexed images.
    narginchk(1, 2);
    y = image_in_class('uint16', varargin{:});
end
