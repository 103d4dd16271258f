function limit = intmin(varargin)
    % INTMIN  The least integer in the class of a gpuArray's elements.
    %   INTMIN('like', G) is a gpuArray. INTMIN(G) is on the host.
    %
    %   See also intmax.
    limit = limit_of_class('intmin', varargin);
end
