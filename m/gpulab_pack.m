function [value, definitions] = gpulab_pack(value, definitions)
    % GPULAB_PACK  Turn gpuArrays and kernels, wherever they are in VALUE, into what save can carry.
    %   DEFINITIONS gains the text of each function that VALUE needs and that has no file of its own.
    %   This serves gpulab's own functions, and may change.
    %
    %   See also gpulab_unpack.
    if nargin < 2
        definitions = {};
    end
    if isgpuarray(value)
        elements = gather(value);
        about = gpulab_call('describe', value);
        value = packed('array', struct('elements', elements, 'is_complex', ~isreal(elements), ...
                                       'is_held_complex', about.complex));
    elseif isa(value, 'parallel.gpu.CUDAKernel')
        value = packed('kernel', gpulab_call('kernel_origin', value));
    elseif isa(value, 'function_handle')
        [value, definitions] = pack_function(value, definitions);
    elseif iscell(value)
        for k = find(~cellfun(@is_plain, value(:)'))
            [value{k}, definitions] = gpulab_pack(value{k}, definitions);
        end
    elseif isstruct(value) && numel(fieldnames(value)) > 0
        [contents, definitions] = gpulab_pack(struct2cell(value), definitions);
        value = reshape(cell2struct(contents, fieldnames(value), 1), size(value));
    elseif exist('OCTAVE_VERSION', 'builtin') && ~is_plain(value) && ~isstruct(value)
        error('gpulab:check:cannotCarry', ...
              'gpulab.check: a %s cannot be copied to another process. Make it inside the function', ...
              class(value));
    end
end

function answer = is_plain(value)
    answer = (isnumeric(value) || islogical(value) || ischar(value)) && ~isgpuarray(value);
end

function value = packed(kind, contents)
    value = struct('gpulab_packed', kind, 'contents', contents);
end

% Saving a handle keeps more of its scope than its text does, so the text serves only where it must.
function [handle, definitions] = pack_function(handle, definitions)
    definitions = add_definitions(func2str(handle), definitions);
    facts = functions(handle);
    if ~strcmp(facts.type, 'anonymous')
        return
    end
    scopes = [facts.workspace(:); {struct()}];
    [variables, definitions] = gpulab_pack(scopes{1}, definitions);
    source = gpulab_call('function_source', handle);
    if holds_packed(variables) || ~strcmp(source.text, func2str(handle))
        handle = packed('function', struct('text', source.text, 'variables', variables));
    end
end

function answer = holds_packed(value)
    answer = isfield(value, 'gpulab_packed') || (isstruct(value) && holds_packed(struct2cell(value))) || ...
        (iscell(value) && any(cellfun(@holds_packed, value(:))));
end

% Octave's functions from the prompt and from scripts.
function definitions = add_definitions(text, definitions)
    if ~exist('OCTAVE_VERSION', 'builtin')
        return
    end
    text(text > 127) = ' ';
    for name = unique(regexp(text, '[A-Za-z]\w*', 'match'))
        definition = typed_definition(name{1});
        if ~isempty(definition) && ~any(strcmp(definitions, definition))
            definitions = add_definitions(definition, [definitions, {definition}]);
        end
    end
end

% It has no variables that could hide a function.
function varargout = typed_definition(varargin)
    varargout = {''};
    if exist(varargin{1}) == 103 && ~strcmp(which(varargin{1}), 'built-in function') %#ok<EXIST>
        varargout = {with_origin(gpulab_call('function_source', str2func(varargin{1})), varargin{1})};
    end
end

% A last comment gives the line of the script that each line came from.
function text = with_origin(source, name)
    text = source.text;
    if isempty(text)
        text = char(type('-q', name));
    elseif ~isempty(source.file) && ~any(source.file < ' ')
        text = sprintf('%s\n%% lines %sof %s\n', text, sprintf('%d ', source.lines), source.file);
    end
end
