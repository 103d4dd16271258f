function limit = intmax(varargin)
    % INTMAX  The largest integer in the class of a gpuArray's elements.
    %   INTMAX('like', G) is a gpuArray. INTMAX(G) is on the host.
    %
    %   See also intmin.
    limit = limit_of_class('intmax', varargin);
end
