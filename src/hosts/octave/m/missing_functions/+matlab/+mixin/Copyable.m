classdef Copyable < handle
    % COPYABLE  A handle class whose objects can be copied.
    %   B = copy(A) is a new object with the properties of A, except those marked NonCopyable. No constructor
    %   runs, and handles in properties are shared. A subclass may override the protected copyElement.
    %
    %   See also matlab.mixin.SetGet.

    methods (Sealed)

        function twin = copy(object)
            if ~isequal(builtin('size', object), [1 1])
                error('gpulab:call:badArgument', 'copy: takes one object at a time');
            end
            twin = copyElement(object);
        end

    end

    methods (Access = protected)

        function twin = copyElement(object)
            twin = gpulab_copy_handle(object);
        end

    end
end
