function [peak_ratio, ratio] = psnr(x, reference, varargin)
    % PSNR  The peak signal-to-noise ratio of an image on the device, in decibels.
    %   [PEAK_RATIO, RATIO] = PSNR(X, REFERENCE, PEAK). By default PEAK is the range of an integer class,
    %   or 1. RATIO takes the mean square of REFERENCE as the signal.
    %   There is no device code for 'DataFormat' or empty images.
    [x, reference, type] = image_pair(x, reference);
    [~, peak] = image_range(type);
    if nargin > 3
        decline('''DataFormat''');
    elseif isempty(x)
        decline('empty images');
    elseif nargin == 3
        peak = image_numbers(varargin{1}, 'the peak', 'positive', 1);
    end
    reference = as_float(reference(:));
    noise = mean((as_float(x(:)) - reference).^2);
    peak_ratio = 10 * log10(peak^2 / noise);
    if nargout > 1
        ratio = 10 * log10(mean(reference.^2) / noise);
    end
end
