function tests = test_fallback()
    % Calls with no device code, which run on the host and are counted.
    tests = localfunctions();
end

function test_a_form_that_only_the_host_takes()
    x = gpuArray([1 2; 3 4]);
    assert_error(@() cumsum(x, 'all'), 'gpulab:call:badOption');
    restore = allow_fallbacks(); %#ok<NASGU>
    assert_error(@() cumsum(x, 'misspelt'), 'gpulab:call:badOption');
    if running_release() < 11
        skip_test('needs Octave 11, whose cumsum takes ''all''');
    end
    [change, sums] = counted(@() cumsum(x, 'all'));
    assert({change.fallbacks, gather(sums)}, {1, cumsum(gather(x), 'all')});
end

function test_it_is_counted_and_warns_once_for_each_function()
    code = {'x = gpuArray(single([4 0; 0 9])); y = hess(x); y = hess(x); y = schur(x);'
            'assert(gpulab.stats().fallbacks, 3); assert(gather(y), single([4 0; 0 9]));'};
    output = run_in_octave(code, 'GPULAB_STRICT=0');
    assert(numel(strfind(output, 'hess: no device code')), 1);
    assert(numel(strfind(output, 'schur: no device code')), 1);
end

function test_strict_mode_makes_it_an_error()
    x = gpuArray([1 2; 3 4]);
    assert_error(@() schur(x), 'gpulab:fallback:strict', 'schur');
    assert_error(@() sum(x, 'extra'), 'gpulab:fallback:strict', 'extra');
end

function test_stock_functions_that_differ_between_octaves()
    restore = allow_fallbacks();
    for operation = {@(x) movmedian(x, 3), @(x) movsum(x, 3), @mpoles, @(x) perms(x(1:3)), @poly, @uniquetol}
        x = single([3 1 4 2 6]);
        assert(difference(gather(operation{1}(gpuArray(x))), operation{1}(x), 0, 4), '');
    end
end

function test_results_match_the_host()
    restore = allow_fallbacks();
    x = {single(magic(3))};
    for operation = {@hess, @dawson, @(x) gammaincinv(x / 10, 2), @(x) sum(x, 'extra')}
        conform(operation{1}, x, 'norm', 4);
    end
    conform(@schur, x, 'outputs', 2, 'norm', 4);
end
