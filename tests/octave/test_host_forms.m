function tests = test_host_forms()
    % Functions and forms that Octave lacks, with host arrays.
    setenv('GPULAB_HOST_FORMS', '1');
    tests = localfunctions();
end

function expect(actual, expected)
    assert(difference(actual, expected, 0, 8), '');
end

function problem = refusal_of(action)
    [~, problem] = attempt(action, {}, 1);
    assert(~isempty(problem), '%s raised nothing', func2str(action));
    problem = {problem.identifier, problem.message};
end

function problem = bare_refusal_of(action)
    setenv('GPULAB_HOST_FORMS', '0');
    restore = onCleanup(@() setenv('GPULAB_HOST_FORMS', '1'));
    problem = refusal_of(action);
end

function test_options_and_dimensions()
    x = single([1 2 NaN; 4 5 6]);
    for twice = 1:2
        expect(sum(x, 'all', 'omitnan'), single(18));
        expect(mean(x(:, 1:2), [1 2]), single(3));
        expect(median(x(:, 1:2), [1 2]), single(3));
        expect(mean(x, 2, 'omitnan'), single([1.5; 5]));
        expect(round([1.234 5.678], twice), round([1.234 5.678] * 10^twice) / 10^twice);
    end
    [largest, at] = max(x, [], 'all', 'linear');
    assert({largest, at}, {single(6), 6});
    expect(any(x > 5, 'all'), true);
    expect(ifft([6, 1i, 7], 'symmetric'), real(ifft([6, 1i, -1i])));
    expect(feval('sum', x(2, :), 'all'), single(15));
    expect(cellfun(@(y) mean(y, 'all'), {[1 2; 3 6]}), 3);
end

function test_a_volume_that_a_package_refuses()
    if isempty(pkg('list', 'image'))
        skip_test('the image package is not installed');
    end
    code = {'pkg load image; x = reshape(1:60, 3, 4, 5); h = reshape([1 2 4], 1, 1, 3);'
            'flat = imfilter(x(:, :, 1), [1 2 4], ''replicate''); assert(gpulab.stats().launches, 0);'
            'assert(imfilter(x, h), convn(x, flip(h, 3), ''same''));'
            'padded = x(:, :, [1, 1:end, end]);'
            'assert(imfilter(x, h, ''replicate'', ''conv''), convn(padded, h, ''valid''));'};
    run_in_octave(code, '');
end

function test_functions_that_octave_lacks()
    pages = reshape(1:8, 2, 2, 2);
    products = cat(3, pages(:, :, 1)^2, pages(:, :, 2)^2);
    expect(pagemtimes(pages, pages), products);
    expect(pagefun(@mtimes, pages, pages), products);
    expect(cellfun(@pagetranspose, {pages}, 'UniformOutput', false){1}, permute(pages, [2 1 3]));
    [~, edges, bins] = histcounts([1 2 2 5], [0 2 6]);
    assert({edges, bins, histcounts([1 2 2 5], [0 2 6])}, {[0 2 6], [1 2 2 2], [1 3]});
    [solution, ~] = minres(@(v) 2 * v, [2; 4]);
    expect(solution, [1; 2]);
    assert_error(@() pagemtimes(ones(2, 3), ones(2, 3)), 'gpulab:size:mismatch', '2x3');
    assert_error(@() histcounts('text'), 'Octave:undefined-function');
end

function test_like_stays_on_the_host_and_in_its_stream()
    makers = {@(varargin) rand(2, 3, varargin{:}), @(varargin) randn(2, varargin{:}), ...
              @(varargin) randi(9, 2, varargin{:}), @(varargin) eye(2, varargin{:}), @realmax, @eps};
    before = gpulab.stats();
    for make = makers
        rng(1);
        made = make{1}('like', single([1 2]));
        rng(1);
        assert(made, make{1}('single'));
    end
    assert({evalc('randi(9, 2, ''like'', 1);'), gpulab.stats()}, {'', before});
    assert(eye(2, 'like', int8(1)), eye(2, 'int8'));
    assert(eye(2, 'like', sparse(1)), speye(2));
    if running_release() < 10
        z = randn(1e5, 1, 'like', single(1i));
        assert([var(real(z)), var(imag(z))], single([0.5 0.5]), 0.02);
    end
end

function test_what_neither_takes_keeps_octaves_error()
    actions = {@() sum(1:3, 'misspelt'), @() mean({1}, 'all'), @() sort(1:3, 'up'), ...
               @() round(1, 2, 3, 4, 5), @() rand(2, 'like', int8(1)), @() rand(2, 'like', {1}), ...
               @() tril(1:3, 'pack', 1), @() interp1([1 1], [1 2], 1, 'next')};
    for action = actions
        assert(refusal_of(action{1}), bare_refusal_of(action{1}));
    end
    assert(gpulab.stats().fallbacks, 0);
end

function test_the_setting_gives_the_bare_host()
    assert(bare_refusal_of(@() pagemldivide(2, 4)){1}, 'Octave:undefined-function');
    assert(bare_refusal_of(@() round(1.25, 1)){1}, 'Octave:invalid-fun-call');
end

function test_errors_in_the_data_start_no_device()
    code = {'for action = {@() chol([1 2; 2 1], ''lower''), @() inv([1 2]), @() toeplitz(eye(2))}'
            '    [~, problem] = attempt(action{1}, {}, 1);'
            '    assert(~strncmp(problem.identifier, ''gpulab'', 6));'
            'end'
            'assert(class(rand(''like'', single(1))), ''single'');'
            'assert_error(@() round(1.25, 1), ''gpulab:device:badSetting'');'};
    run_in_octave(code, 'GPULAB_DEVICE=none');
end

function test_questions_about_the_names_keep_their_answers()
    assert({exist('trapz'), exist('sum'), exist('pagemtimes'), nargin('trapz')}, {2, 5, 0, 3}); %#ok<EXIST>
    assert(endsWith(which('trapz'), 'trapz.m'));
end

function test_every_function_of_the_users_wins()
    leave = enter_new_folder();
    warning('off', 'Octave:shadowed-function', 'local');
    assert([trapz(single([3 4])), maxk([3 4], 1)], single([3.5 4]));
    write_file('mine/maxk.m', 'function y = maxk(x, k)', 'y = inputname(1);', 'end');
    write_file('mine/median.m', 'function y = median(x)', 'y = -x;', 'end');
    write_file('mine/@single/trapz.m', 'function y = trapz(x)', 'y = -x;', 'end');
    write_file('mine/@mode/mode.m', 'function y = mode(x)', 'y = class(struct(), ''mode'');', 'end');
    addpath(fullfile(pwd(), 'mine'));
    assert(class(mode(1)), 'mode');
    x = single([3 4]);
    assert({gather(trapz(gpuArray(x))), trapz(x), trapz([3 4]), maxk(x, 1)}, {-x, -x, 3.5, 'x'});
    assert_error(@() median(x, 'all'), 'Octave:invalid-fun-call');
    kept = @median;
    rmpath(fullfile(pwd(), 'mine'));
    assert({kept(x), median(x), trapz(x)}, {-x, single(3.5), single(3.5)});
    eval(sprintf('function y = bounds(x)\n y = -x;\n end'));
    assert(bounds(x), -x);
    clear('bounds');
    assert(bounds(x), single(3));
end

function test_it_outlives_clear_and_serves_compiled_functions()
    code = {'clear all; assert(median([1 2; 3 8], ''all''), 2.5);'
            'f = gpulab.compile(@(g, h) g + sum(h, ''all''));'
            'for k = 1:4, assert(gather(f(gpuArray(1), [1 2; 3 k])), 7 + k); end'};
    run_in_octave(code, '');
end
