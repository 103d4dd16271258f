function y = imresize(x, varargin)
    % IMRESIZE  Resize each plane of a gpuArray.
    %   Y = IMRESIZE(X, SCALE) or IMRESIZE(X, [ROWS COLUMNS]), where one NaN keeps the proportions.
    %   A method may follow: 'bicubic' (the default), 'bilinear', 'nearest', 'box', 'triangle', 'cubic',
    %   'lanczos2', 'lanczos3' or {KERNEL, WIDTH}. The options are 'Antialiasing', 'Method', 'Scale' and
    %   'OutputSize'. Shrinking widens the kernel, except with 'nearest'.
    %   The dimension that shrinks most is resized first, and integers are rounded after each dimension. There
    %   is no device code for indexed images, or for both a scale and a size.
    for k = find(cellfun('isclass', varargin, 'cell'))
        if numel(varargin{k}) == 2
            varargin{k} = struct('kernel', varargin{k}(1), 'width', varargin{k}(2));
        end
    end
    y = gpulab_call('imresize', x, varargin{:});
end
