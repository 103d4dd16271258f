function varargout = bwdist(x, metric)
    % BWDIST  The exact distance from each element of a gpuArray to the nearest that is not zero.
    %   [D, PLACES] = BWDIST(X, METRIC), with 'euclidean' (the default), 'cityblock', 'chessboard' or, for
    %   matrices, 'quasi-euclidean'. D holds singles, and PLACES the uint32 linear index of a nearest element.
    %   If all of X is zero, they are Inf and 0.
    %   The distances are exact in any number of dimensions, also with Octave's image package loaded. Of
    %   several nearest elements, PLACES may name another than the package does. There is no device code for
    %   2^31 pixels or more.
    %
    %   Package: image
    x = image_input(x);
    if nargin < 2
        metric = 'euclidean';
    else
        metric = option_word(metric, {'euclidean', 'cityblock', 'chessboard', 'quasi-euclidean'}, ...
                             'the metric');
    end
    [varargout{1:max(nargout, 1)}] = gpulab_call('distance_transform', logical(x), metric);
end
