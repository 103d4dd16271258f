classdef SetGet < handle
    % SETGET  A handle class whose properties can be reached by set and get.
    %   set(H, NAME, VALUE, ...), set(H, STRUCT) and set(H, NAMES, VALUES) assign to them.
    %   get(H, NAME) gives one, get(H, NAMES) a cell array, and get(H) a struct of all.
    %   A name may be in any case, and cut short while it fits only one property.
    %
    %   See also matlab.mixin.Copyable.

    methods

        function set(object, varargin)
            while ~isempty(varargin)
                if isstruct(varargin{1})
                    varargin = [{fieldnames(varargin{1}), struct2cell(varargin{1})}, varargin(2:end)];
                elseif ischar(varargin{1}) && numel(varargin) > 1
                    varargin(1:2) = {varargin(1), varargin(2)};
                end
                if numel(varargin) < 2 || ~iscell(varargin{2}) || numel(varargin{1}) ~= numel(varargin{2})
                    error('gpulab:call:badArgument', 'set: each name of a property needs a value');
                end
                for k = 1:numel(varargin{1})
                    object.(property_named(object, varargin{1}{k})) = varargin{2}{k};
                end
                varargin(1:2) = [];
            end
        end

        function value = get(object, names)
            if nargin == 1
                names = properties(object);
                value = cell2struct(get(object, names), names, 2);
            elseif iscell(names)
                value = cell(1, numel(names));
                for k = 1:numel(names)
                    value{k} = get(object, names{k});
                end
            else
                value = object.(property_named(object, names));
            end
        end

    end
end

% A name that fits none may be that of a hidden property; otherwise Octave says that there is none.
function name = property_named(object, name)
    if ~ischar(name) || ~isrow(name)
        error('gpulab:call:badArgument', 'the name of a property must be text');
    end
    names = properties(object);
    for fitting = {strcmp(names, name), strcmpi(names, name), strncmpi(names, name, numel(name))}
        if nnz(fitting{1}) > 1
            error('gpulab:call:badArgument', '''%s'' fits several properties: %s', name, ...
                  strjoin(names(fitting{1})', ', '));
        elseif any(fitting{1})
            name = names{fitting{1}};
            return
        end
    end
end
