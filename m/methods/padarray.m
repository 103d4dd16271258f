function y = padarray(x, amounts, varargin)
    % PADARRAY  Pad a gpuArray.
    %   Y = PADARRAY(X, AMOUNTS, HOW, SIDE) adds AMOUNTS(D) elements along each dimension D.
    %   HOW is a value, by default 0, or 'replicate', 'symmetric', 'circular' or 'reflect'.
    %   SIDE is 'both', 'pre' or 'post'. Either may be left out.
    %   There is no device code for a call with two values of HOW.
    %
    %   Package: image
    narginchk(2, 4);
    if ~isnumeric(x) && ~islogical(x)
        decline('arrays that are not numeric');
    elseif ~isempty(amounts) && ~isvector(amounts)
        error('gpulab:call:badArgument', 'the size of the padding must be a vector, got %s', ...
              mat2str(size(amounts)));
    end
    x = image_input(x);
    amounts = image_numbers(amounts, 'the size of the padding', 'whole, from 0 up');
    [ways, side] = deal({0}, 'both');
    for k = 1:numel(varargin)
        if isnumeric(varargin{k}) || islogical(varargin{k})
            ways{end + 1} = image_padding(varargin{k});
            continue
        end
        word = option_word(varargin{k}, {'both', 'pre', 'post', 'replicate', 'symmetric', 'circular', ...
                                         'reflect', 'zeros'});
        if any(strcmp(word, {'both', 'pre', 'post'}))
            side = word;
        elseif strcmp(word, 'zeros')
            ways{end + 1} = 0;
        else
            ways{end + 1} = word;
        end
    end
    if numel(ways) > 2
        decline('two ways of padding at once');
    end
    y = image_pad(x, amounts * ~strcmp(side, 'post'), amounts * ~strcmp(side, 'pre'), ways{end});
end
