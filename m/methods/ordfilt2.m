function y = ordfilt2(x, order, domain, varargin)
    % ORDFILT2  The value of a given rank round each pixel of a gpuArray.
    %   Y = ORDFILT2(X, ORDER, DOMAIN, S, PADDING) takes the ORDERth least of the neighbours where DOMAIN is
    %   not zero, after adding S, which has DOMAIN's size. S and PADDING may be left out; PADDING is as for
    %   MEDFILT2. NaN counts as the largest value.
    %   So the result can differ from that of Octave's image package, which depends on where NaN lies in the
    %   window. There is no device code for windows of over three dimensions.
    %
    %   Package: image
    narginchk(3, 5);
    [x, type] = image_input(x, 'real');
    as_package = image_package_is_loaded();
    if as_package && isscalar(domain)
        domain = true(whole_count(domain, 1, 'the side of the domain'));
    end
    if ~isnumeric(domain) && ~islogical(domain)
        error('gpulab:call:badArgument', 'the domain must be numeric or logical, got %s', class(domain));
    end
    domain = full(gather(domain) ~= 0);
    if ~any(domain(:))
        error('gpulab:call:badArgument', 'the domain must not be all zero');
    elseif ~ismatrix(x) || ~ismatrix(domain)
        error('gpulab:size:notMatrix', 'the image and the domain must have two dimensions, got %s and %s', ...
              mat2str(size(x)), mat2str(size(domain)));
    end
    order = whole_count(order, 1, 'the order');
    if order > nnz(domain) && ~as_package
        error('gpulab:call:badArgument', 'the order is %d, but the domain has only %d elements', order, ...
              nnz(domain));
    elseif order > nnz(domain)
        warning('gpulab:call:orderTooHigh', 'ordfilt2: the order is past the domain; taking the largest');
        order = nnz(domain);
    end
    [padding, additions] = deal(0, []);
    for k = 1:numel(varargin)
        option = varargin{k};
        if ~isnumeric(option)
            padding = option;
        elseif isscalar(option) && (as_package || ~isscalar(domain))
            padding = cast(option, type);
        elseif isequal(size(option), size(domain)) && isreal(option)
            additions = full(option);
        else
            error('gpulab:call:badArgument', 'the offsets must be real and of the domain''s size, %s', ...
                  mat2str(size(domain)));
        end
    end
    if isempty(additions)
        y = gpulab_call('rank_filter', x, domain, order, padding);
    elseif ~as_package
        y = gpulab_call('rank_filter', double(x), domain, order, padding, additions);
    elseif any(strcmp(type, {'int64', 'uint64'}))
        decline('offsets with 64-bit integers');
    else
        % The package adds in the image's class. Saturation keeps the order, so it can come last.
        y = gpulab_call('rank_filter', as_float(x), domain, order, padding, cast(additions, type));
        y = cast(y, type);
    end
end
