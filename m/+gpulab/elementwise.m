function operation = elementwise(varargin)
    % ELEMENTWISE  Make an element-wise operation from a scalar expression in CUDA C++.
    %   F = GPULAB.ELEMENTWISE(EXPRESSION, PARAMETERS) returns a function handle. F(A, B, ...) expands
    %   singleton dimensions, gives a gpuArray, and fuses with the expressions around it.
    %   PARAMETERS names the arguments, as in 'x, y'. They are converted to one type, T, as in arithmetic,
    %   except those that are declared with a class, as in 'x, uint32 n'. A complex one has .re and .im.
    %
    %   Options, as names and values:
    %     'Result', CLASS    The result's class, or 'real' or 'complex' for that form of T; by default T.
    %                        The value is rounded and saturated to it.
    %     'Preamble', TEXT   __device__ functions and constants for the expression to use. CUDA's
    %                        mathematical functions are there already, and no header can be included.
    %
    %   A mistake in the C++ is raised by the first call with each list of classes, with its line and the
    %   compiler's message.
    %
    %   Example:
    %     leaky = gpulab.elementwise('x > 0 ? x : slope * x', 'x, slope');
    %     total = sum(leaky(gpuArray([-2 3]), 0.1));   % one kernel
    %
    %   See also arrayfun, gpuArray.
    words = gpulab_texts(varargin);
    if nargin < 2 || ~is_text(words{1}) || ~is_text(words{2}) || isempty(strtrim(words{1}))
        reject('needs an expression and the names of its parameters, both as text');
    end
    [expression, parameters] = words{1:2};
    options = struct('result', 'T', 'preamble', '');
    for k = 3:2:nargin
        if k == nargin || ~is_text(words{k}) || ~isfield(options, lower(words{k})) || ~is_text(words{k + 1})
            reject('the options are ''Result'' and ''Preamble'', each followed by text');
        end
        options.(lower(words{k})) = words{k + 1};
    end
    classes = 'T|double|single|logical|u?int(?:8|16|32|64)';
    result = options.result;
    if isempty(regexp(result, ['^(?:real|complex|' classes ')$'], 'once'))
        reject('the result must be a numeric class, ''logical'', ''real'' or ''complex'', got ''%s''', ...
               result);
    end
    declared = strjoin(cellfun(@(text) declaration(text, classes), regexp(parameters, ',', 'split'), ...
                               'UniformOutput', false), ' ');
    preamble = options.preamble;
    operation = @(varargin) gpulab_call('apply_expression', expression, declared, result, preamble, ...
                                        varargin{:});
end

function text = declaration(given, classes)
    text = strtrim(given);
    if ~any(isspace(text))
        text = ['T ' text];
    end
    if isempty(regexp(text, ['^(?:' classes ')\s+(?!T$)[A-Za-z_]\w*$'], 'once'))
        reject('a parameter must be a name other than T, or a class and a name, got ''%s''', strtrim(given));
    end
end

function answer = is_text(value)
    answer = ischar(value) && (isrow(value) || isempty(value));
end

function reject(format, varargin)
    error('gpulab:call:badArgument', ['gpulab.elementwise: ' format], varargin{:});
end
