function [counts, levels] = imhist(x, count)
    % IMHIST  The histogram of an image on the device.
    %   [COUNTS, LEVELS] = IMHIST(X, N) counts the pixels nearest to each of N levels from black to white.
    %   N is by default 256, or 2 for a logical image. NaN counts as black. With no output it draws them.
    %   There is no device code for indexed images.
    [x, type] = image_input(x, 'real');
    if nargin < 2
        count = 256 - 254 * islogical(x);
    elseif size(count, 2) == 3
        decline('indexed images');
    end
    count = image_numbers(count, 'the number of bins', 'whole, from 1 up', 1);
    [black, span] = image_range(type);
    levels = gpuArray(black + (0:count - 1)' * span / max(count - 1, 1));
    if nargout > 0
        counts = image_counts(x, count);
    else
        stem(gather(levels), gather(image_counts(x, count)), 'Marker', 'none');
    end
end
