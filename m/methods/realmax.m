function limit = realmax(varargin)
    % REALMAX  The largest finite number in the class of a gpuArray's elements.
    %   REALMAX('like', G) is a gpuArray.
    %
    %   See also realmin.
    limit = limit_of_class('realmax', varargin);
end
