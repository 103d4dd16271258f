function problem = mismatch(actual, expected, is_near)
    % MISMATCH  Say how the results of a call differ from the host's, or return ''.
    %   Rounding may grow through a whole function, so floats agree in the first half of their digits.
    %   A residual is all rounding. IS_NEAR(ACTUAL, EXPECTED), if given, marks more elements that agree.
    if nargin < 3
        is_near = @(varargin) false;
    end
    problem = '';
    actual = gather(actual);
    if ~strcmp(class(actual), class(expected)) || ~isequal(size(actual), size(expected))
        problem = sprintf('got %s, expected %s', describe_value(actual), describe_value(expected));
    elseif isstruct(expected)
        contents = @(fields) [fieldnames(fields); reshape(struct2cell(fields), [], 1)];
        problem = mismatch(contents(actual), contents(expected), is_near);
    elseif iscell(expected)
        problems = cellfun(@(a, b) mismatch(a, b, is_near), actual, expected, 'UniformOutput', false);
        first = find(~cellfun(@isempty, problems), 1);
        problem = strjoin(cellfun(@(text) sprintf('{%d} %s', first, text), problems(first), ...
                                  'UniformOutput', false), '');
    elseif issparse(expected) && issparse(actual)
        [down, across] = find(spones(actual) + spones(expected));
        places = sub2ind(size(expected), down, across);
        problem = mismatch(full(actual(places)), full(expected(places)), is_near);
    elseif isfloat(expected)
        largest = max([0; reshape(abs(expected(isfinite(expected))), [], 1)]);
        near = abs(actual - expected) <= sqrt(eps(class(expected))) * largest + 1000 * eps(class(expected));
        near = near | is_near(actual, expected);
        actual(near) = expected(near);
        problem = difference(actual, expected, 1, 0);
    elseif ~isobject(expected) && ~is_function_handle(expected) && ~isequal(actual, expected)
        near = is_near(double(actual), double(expected));
        actual(near) = expected(near);
        problem = difference(actual + 0, expected + 0, 0, 0);
    end
end
