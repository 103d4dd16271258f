function limit = realmin(varargin)
    % REALMIN  The least positive normal number in the class of a gpuArray's elements.
    %   REALMIN('like', G) is a gpuArray.
    %
    %   See also realmax.
    limit = limit_of_class('realmin', varargin);
end
