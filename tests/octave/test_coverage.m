function tests = test_coverage()
    % The generated list of functions, and what it promises.
    tests = localfunctions();
end

function names = listed_under(title)
    section = regexp(gpulab_call('coverage'), ['## ' title '\n\n[^\n]*\n([^#]*)'], 'tokens', 'once');
    names = regexp(section{1}, '\w+', 'match');
end

function test_the_page_is_current()
    page = fileread(fullfile(getenv('GPULAB_TEST_ROOT'), 'docs', 'functions.md'));
    assert(strcmp(page, gpulab_call('coverage')), 'docs/functions.md is stale: run make functions');
end

function test_every_promised_function_has_device_code()
    promised = regexp(fileread(fullfile(fileparts(mfilename('fullpath')), 'promised_functions.txt')), ...
                      '\w+', 'match');
    covered = [listed_under('On the device'), listed_under('Answered with no transfer'), ...
               {'gpuArray', 'gather', 'classUnderlying'}];
    assert(strjoin(setdiff(promised, covered)), '');
end

function test_the_sparse_fallbacks_are_public_and_do_fall_back()
    names = listed_under('Fallbacks for sparse gpuArrays');
    assert(strjoin(setdiff(names, listed_under('On the device'))), '');
    assert(intersect(names, {'chol', 'eigs', 'lu', 'mtimes', 'pcg', 'sum'}), {'chol', 'lu'});
    s = gpuArray(speye(2));
    assert_error(@() chol(s), 'gpulab:fallback:strict');
    assert_error(@() lu(s), 'gpulab:fallback:strict');
end

function test_questions_move_no_data()
    names = setdiff(listed_under('Answered with no transfer'), {'class', 'isa'});
    for x = {single(magic(3)), single(1:3) * 1i, single([])}
        g = gpuArray(x{1}) + 0;
        for name = names(~strncmp(names, 'int', 3) & ~strncmp(names, 'real', 4))
            [change, answer] = counted(@() feval(name{1}, g));
            assert(isequal(answer, feval(name{1}, x{1})) && change.launches == 0, name{1});
        end
    end
    assert(intmax(gpuArray(int8(1))), int8(127));
    assert(gather(realmax('like', gpuArray(single(1)))), realmax('single'));
    assert(isaUnderlying(gpuArray(int8(1)), 'integer') && ~isaUnderlying(gpuArray(1), 'single'));
end

function test_stock_functions_run_on_the_device()
    x = sample('single', 5, 4);
    for f = {@center, @zscore, @meansq, @range, @(x) asind(x / 3), @(x) postpad(x, 3), @vec, @skewness, ...
             @(x) cell2mat({x, x; x, x}), @(x) polyder(x(:, 1)), @coth, ...
             @(x) hankel(x(:, 1)), @(x) vech(x(1:4, :)), @(x) rotdim(x, 1)}
        conform(f{1}, {x}, 'norm', 32);
    end
end

function test_sizes_and_classes_may_come_from_the_device()
    conform(@(count) repmat([1 2], count, 1), {3});
    conform(@(x) cast(single([1 2]), class(x)), {single(3)});
end

function test_gputimeit_computes_the_outputs()
    x = gpuArray(1:10);
    [change, seconds] = counted(@() gputimeit(@() exp(x)));
    assert(change.launches >= 4 && isscalar(seconds));
    assert(isscalar(gputimeit(@() gpulab.eval(x))));
    assert_error(@() gputimeit(3), 'gpulab:call:badArgument');
end
