function tests = test_compiled_language()
    % What a compiled function may hold. Each must give what it gives when run plainly.
    tests = localfunctions();
end

function g = some(varargin)
    g = gpuArray(reshape(sin(1:prod([varargin{:}])), varargin{:}));
end

function same(action, varargin)
    assert_same_compiled(action, 1, varargin{:});
end

function test_anonymous_functions_keep_what_they_captured()
    weights = some(5, 1);
    options = struct('rate', 0.25, 'shift', int8(2));
    inner = @(x) circshift(x, double(options.shift));
    same(@(u, t) u + options.rate / t * (inner(u) .* weights - u), some(5, 4), 3);
end

function test_two_handles_of_one_text_keep_their_own_variables()
    x = some(3, 1);
    for scale = [1 1 1 2 2 2 3]
        assert(gather(feval(surely_compiled(@(x) x * scale + 1), x)), gather(x) * scale + 1);
    end
end

function test_operators()
    [a, b] = deal(some(4, 4), some(4, 4)' + eye(4));
    same(@(a, b) {a + b, a - b, a * b, a / b, b \ a, a .* b, a ./ b, a .\ b, a^2, a.^3, -a, +a, a', a.'}, ...
         a, b);
    same(@(a, b) {a == b, a ~= b, a < b, a <= b, a > b, a >= b, a > 0 & b > 0, a > 0 | b > 0, ~(a > 0)}, ...
         a, b);
    same(@(a, b) {a' * b, a * b', (1i * a)' * b, [a, b; b, a], [a; 1:4], [], [a]}, a, b); %#ok<NBRAK>
end

function test_host_arithmetic_is_the_hosts()
    for x = {0, -0, 3, -2.5, NaN, Inf, single(0.1), int8(100), true, 2 + 1i, [1 2; 3 4], zeros(0, 3), 'a'}
        same(@(x) {x + 1, 2 - x, x * 3, x / 7, x.^2, -x, abs(x + 0), x == 3, x < 1, [x, x], x'}, x{1});
    end
    for x = [-7.5 -3 -0 0 1e-3 2 5.5 2^53 Inf NaN]
        same(@(x) {mod(x, 3), rem(x, 3), mod(7, x), sqrt(x), 2^x, x^0.5, exp(x), sin(x), floor(x)}, x);
    end
    same(@(n) {1:n, n:-1:1, 1:0, 0:0.1:n, (1:n) + 1, (2:n) - 2, n:n, -0:1, [n 1:n - 1], 1:2:n}, 6);
    a = sin(magic(40).^2);
    same(@(a, b) {a' * b, a * b', a' * a, a * a.', a' \ b, a' * b(:, 1), b(:, 1)' * b(:, 2)}, a, cos(a));
end

function test_subscripts()
    same(@(a, k) {a(k), a(end), a(:), a(k, :), a(end:-1:1, [1 end]), a(a > 0), a(:, :, end), ...
                  a(min(end, 99), 1), a(numel(a(1:end, 1)), end)}, some(4, 3, 2), 2);
    same(@(a, list) {a(list), a(list, end), list(end), list(2, 1), a(gpuArray(list))}, ...
         some(4, 3), [1 2; 4 3]);
end

function [a, h, fresh] = assignments(a, h, k)
    a(k, :) = 0;
    a(:, end + 1) = k;
    a(a > 0.5) = -1;
    a(1, :) = [];
    a([1 end]) = a([end 1]);
    h(k) = 7;
    h(end + 2) = 1;
    h(1) = [];
    fresh(k, :) = a(1, :);
end

function test_assignments()
    assert_same_compiled(@assignments, 3, some(4, 3), int16([1 2 3]), 2);
end

function [s, c] = containers(s, c, name)
    s.u = s.u + s.options.rate * c{1};
    s.options.count = s.options.count + 1;
    s.(name)(2, :) = c{2}{1};
    s.made.list{3} = name;
    c{end + 1} = s.u(1, :);
    c{2}{2} = c(1);
    [s.first, c{5}] = deal(c{1:2});
    if isfield(s, 'missing') || ~isfield(s, name)
        s = [];
    end
end

function test_structs_and_cells()
    s = struct('u', some(3, 2), 'options', struct('rate', 0.5, 'count', uint8(255)));
    assert_same_compiled(@containers, 2, s, {some(3, 2), {4}}, 'u');
    same(@(list, x) {list(2).w * x, [list.w], numel(list)}, struct('w', {1, 2, 3}), some(2, 2));
    same(@(c) {cat(3, c{:}), c(:, 1), c{2, 2}, size(c)}, {some(2, 2), some(2, 2); eye(2), ones(2)});
    same(@(x) struct('a', x, 'b', 'text'), some(2, 2));
end

function [levels, total] = hierarchy(x)
    for k = 1:3
        levels(k).u = x(1:k:end); %#ok<AGROW>
        levels(k).options.size = k; %#ok<AGROW>
    end
    levels(2).u(end) = levels(3).u(1);
    levels(end + 1).u(2) = 5;
    levels(1).options = [];
    total = 0;
    for level = levels
        total = total + sum(level.u);
    end
end

function test_struct_arrays()
    assert_same_compiled(@hierarchy, 2, some(1, 6));
end

function [x, path] = control(x, kind)
    path = [];
    for k = [3 1 4 1 5 9]
        if k == 1
            continue
        elseif k > 5 && ~isempty(x)
            break
        end
        switch k
            case {2, 3}
                x = x + k;
            case 4
                x = x * 2;
            otherwise
                x = -x;
        end
        path(end + 1) = k; %#ok<AGROW>
    end
    for column = [1 2; 3 4]
        x = x + column;
    end
    for column = x
        x = x .* column;
    end
    switch kind
        case 'early'
            return
    end
    while max(abs(x(:))) > 1
        x = x / 2;
        path(end + 1) = 0; %#ok<AGROW>
    end
end

function test_loops_and_branches()
    assert_same_compiled(@control, 2, some(2, 3), 'early');
    assert_same_compiled(@control, 2, some(2, 3), 'late');
end

function [first, varargout] = counting(first, second, varargin)
    narginchk(1, 5);
    if nargin < 2 || ~exist('second', 'var')
        second = 10;
    end
    first = first * second + numel(varargin);
    for k = 1:nargout - 1
        varargout{k} = first + k; %#ok<AGROW>
    end
end

function test_any_number_of_inputs_and_outputs()
    x = some(2, 2);
    assert_same_compiled(@counting, 1, x);
    assert_same_compiled(@counting, 4, x, 2, 'a', 'b');
    assert_same_compiled(@(x) max(x), 2, x);
    assert_same_compiled(@sort, 2, x);
    compiled = surely_compiled(@counting);
    [~, second] = compiled(x, 2);
    assert(gather(second), 2 * gather(x) + 1);
    compiled(x);
    assert(gather(ans), 10 * gather(x)); %#ok<NOANS>
end

function y = twice(action, x)
    nested = @(k) @(x) action(x) + k;
    once = nested(1);
    y = feval(once, once(x));
end

function test_functions_as_arguments()
    same(@twice, @sin, some(3, 1));
    same(@twice, @counting, some(3, 1));
    same(@twice, gpulab.compile(@(x) x .* x), some(3, 1));
    same(@(f, x) {f, x}, @counting, 1);
end

function y = halves(x)
    y = x;
    if numel(x) > 1
        y = [halves(x(1:end / 2)) + 1, 2 * halves(x(end / 2 + 1:end))];
    end
end

function test_recursion()
    same(@halves, some(1, 16));
end

function test_libraries_and_solves()
    a = some(6, 6) + 4 * eye(6);
    same(@(a) {real(ifft(fft(a) .* a)), a \ a(:, 1), sort(a), cumsum(a, 2), conv2(a, ones(3), 'same')}, a);
    same(@(a) {inv(a), det(a), norm(a), chol(a' * a), svd(a), find(a > 0), unique(a), median(a)}, a);
    assert_same_compiled(@(a) lu(a), 3, a);
    same(@(s, x) s * x + s' * x, gpuArray(sparse(magic(6))), some(6, 1));
end

function test_classes_and_constructors()
    x = single(some(3, 2));
    same(@(x) {zeros(size(x), 'like', x), ones(2, 'like', x), gpuArray.zeros(2), cast(pi, 'like', x), ...
               int8(100 * x), double(x), complex(x), complex(x) + 0, class(x), isgpuarray(x), ...
               underlyingType(x), gather(x), gpuArray(1:3), eps(x), zeros(2), isreal(x * 1i * 1i)}, x);
end

function y = clipped(x, limit)
    y = x;
    if x > limit
        y = limit;
    end
end

function results = applied(x, k)
    results = {arrayfun(@(v) v * k + 1, x), arrayfun(@clipped, x, 0.5), bsxfun(@plus, x, x(1, :, 1)), ...
               pagefun(@(p) p * p + k, x), pagefun(@mtimes, x, x), ...
               accumarray([1; 2; 1], x(:, 1), [], @max)};
end

function test_arrayfun_bsxfun_and_pagefun()
    same(@applied, some(3, 3, 2), 2);
end

function test_a_users_kernel()
    k = gpulab.kernel(['__global__ void bump(double* x, double by, int n) {' ...
                       'int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) x[i] += by; }']);
    same(@(x, by) 2 * k(x + 1, by, numel(x)), some(5, 1), 3);
    same(@(k, x) feval(k, x, 1, numel(x)) - x, k, some(5, 1));
end

function x = noisy(x)
    for k = 1:4
        x = x + rand(size(x), 'like', x) .* gpuArray.randn(size(x));
    end
end

function test_draws_are_fresh_and_follow_the_seed()
    compiled = surely_compiled(@noisy);
    x = some(4, 1);
    gpurng(7);
    expected = gather([noisy(x), noisy(x), noisy(x)]);
    gpurng(7);
    assert(gather([compiled(x), compiled(x), compiled(x)]), expected);
    assert(numel(unique(expected)), 12);
end

function test_files_as_users_save_them()
    leave = enter_new_folder(['caf', char([195 169]), ' folder']); %#ok<NASGU>
    lines = {'function y = NAME(x)', ['  % d', char([195 169]), 'j', char([195 160]), ' vu'], ...
             '  y = x + ...', '    1;', 'end'};
    forms = {lines, strcat(lines, {char(13)}), [{[char([239 187 191]), lines{1}]}, lines(2:end)], lines(1:4)};
    for k = 1:numel(forms)
        name = sprintf('saved_form_%d', k);
        text = strrep(forms{k}, 'NAME', name);
        same(function_file(name, text{:}), some(2, 2));
    end
end

function test_the_result_is_an_ordinary_handle()
    compiled = surely_compiled(@(x) [x, 2 * x]);
    assert(isa(compiled, 'function_handle'));
    assert([feval(compiled, 1), cellfun(compiled, {2}, 'UniformOutput', false){1}, compiled(3)(2)], ...
           [1 2 2 4 6]);
    assert(gather(compiled(gpuArray(4))), [4 8]);
end

function test_literals_that_octave_misprints()
    same(@(x) {[], {}, '', 'a'', ''b', max(x, [], 2)}, some(2, 2));
end

function test_only_a_handle_is_taken()
    assert_error(@() gpulab.compile('sin'), 'gpulab:call:badArgument', 'function handle');
    assert_error(@() gpulab.compile(), 'gpulab:call:badArgument', 'function handle');
end
