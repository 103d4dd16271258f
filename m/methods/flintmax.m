function limit = flintmax(varargin)
    % FLINTMAX  The largest consecutive integer in the class of a gpuArray's elements.
    %   FLINTMAX('like', G) is a gpuArray. FLINTMAX(G) is on the host.
    %
    %   See also intmax.
    limit = limit_of_class('flintmax', varargin);
end
