function y = deconvwnr(x, psf, noise, varargin)
    % DECONVWNR  Undo a circular blur of a gpuArray with a Wiener filter.
    %   Y = DECONVWNR(X, PSF, NSR) keeps the class. NSR is the ratio of the noise's power to the signal's:
    %   a scalar, by default 0, or one for each frequency.
    %   It works in single precision for a single image, and otherwise in double.
    %   There is no device code for autocorrelations in place of NSR.
    narginchk(2, 4);
    [x, type] = image_input(x, 'intensity');
    if nargin > 3
        decline('autocorrelations');
    elseif nargin < 3
        noise = 0;
    elseif isscalar(noise)
        noise = image_numbers(noise, 'the ratio of noise', 'non-negative');
    elseif ~isnumeric(noise) || ~isequal(size(noise), size(x))
        error('gpulab:size:mismatch', 'the ratio of noise must be a scalar or have the size of the image');
    end
    if ~isfloat(x)
        x = image_convert(x, 'double');
    end
    precision = underlyingType(x);
    otf = image_transfer(cast(image_input(psf, 'real'), precision), size(x));
    x = conj(otf) ./ max(abs(otf).^2 + cast(noise, precision), sqrt(eps)) .* fftn(x);
    % The last transform then has the memory to itself.
    otf = [];
    gpulab.eval(x);
    y = image_convert(real(ifftn(x)), type);
end
