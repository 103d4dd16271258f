function varargout = imgradientxy(x, method)
    % IMGRADIENTXY  The derivatives of a grey image on the device, to the right and downwards.
    %   [GX, GY] = IMGRADIENTXY(X, METHOD), with 'sobel' (the default), 'prewitt', 'central' or
    %   'intermediate'. Singles give singles, and other classes doubles.
    %   There is no device code for the method 'roberts'.
    if nargin < 2
        method = 'sobel';
    end
    [varargout{1:max(nargout, 1)}] = image_gradients(x, method);
end
