function y = imdilate(x, element, varargin)
    % IMDILATE  The greatest value round each pixel of a gpuArray.
    %   Y = IMDILATE(X, ELEMENT), where ELEMENT is a flat strel or an array of zeros and ones.
    %   A third argument gives the shape: 'same' (the default), 'full' or 'valid'.
    %   NaN is passed over, unless Octave's image package is loaded. gpulab has no strel of its own. There is
    %   no device code for packed images or, with the package loaded, for 'full' with an ELEMENT of even size.
    %
    %   Package: image
    if isobject(element)
        element = image_neighbourhood(element);
    end
    y = gpulab_call('imdilate', nargin > 2 && image_package_is_loaded(), x, element, varargin{:});
end
