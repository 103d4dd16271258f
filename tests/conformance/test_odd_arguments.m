function tests = test_odd_arguments()
    % Text where numbers belong, and complex values where a real one does.
    tests = localfunctions();
end

function test_operators_take_the_codes()
    x = {[48 49 57]};
    for f = {@(x) x - '0', @(x) '019' == x, @(x) times(x, 'a', 'abc'), @(x) plus('a', x), ...
             @(x) x * 'a', @(x) x / 'a', @(x) x & 'a', @(x) x(1) + ''}
        conform(f{1}, x);
    end
    conform(@(x) full(x * 'a'), {sparse([1 0 2])});
end

function x = with_letter(x)
    x(2) = 'a';
end

function test_so_do_indexing_and_searching()
    conform(@(x) x('ab'), {1:100});
    conform(@with_letter, {1:3});
    conform(@(x) ismember(x, 'abc'), {[96 97 99]});
    conform(@(x) histc(x, 'abc'), {[96 97 97 99]});
    assert(isequal(gpuArray([97 98]), 'ab'));
end

function test_a_letter_is_a_number_in_arrayfun()
    conform(@(x) arrayfun(@(a) a + double('a') - (a == 'b'), x), {[1 98]});
end

function test_a_misplaced_option_never_becomes_data()
    x = {[1; 2; 3]};
    for f = {@max, @min}
        conform(@(x) f{1}(x, 'all'), x, 'fails', 'gpulab:call:badOption');
        conform(@(x) f{1}(x, 'omitnan'), x, 'fails', 'gpulab:call:badOption');
    end
    for f = {@conv, @conv2, @convn, @kron, @mod, @rem, @hypot, @atan2, @complex, @bitand, @blkdiag}
        conform(@(x) f{1}(x, 'same'), x, 'fails', 'gpulab:fallback:strict');
    end
    assert_error(@() xor(gpuArray(x{1}), 'same'), 'gpulab:fallback:strict');
    for f = {@dot, @gradient, @del2, @linspace, @repelem, @(x, text) filter(1, text, x)}
        conform(@(x) f{1}(x, 'all'), x, 'fails', 'gpulab:fallback:strict');
    end
end

function test_the_host_decides_the_rest()
    conform(@(x) repmat(x, [1 2], 1, 2), {1:3}, 'fails', 'gpulab:fallback:strict');
    restore = allow_fallbacks();
    conform(@(x) cross(x, 'abc'), {[1 2 4]});
end

function test_an_imaginary_part_is_never_dropped()
    x = gpuArray([4 1; 2 5]);
    for f = {@(z) var(x, z), @(z) std(x, z), @(z) cov(x, z), @(z) vecnorm(x, z), @(z) rank(x, z), ...
             @(z) pinv(x, z), @(z) cond(x, z), @(z) linspace(x(1), 9, z), @(z) qr(x, z - 1)}
        assert_error(@() f{1}(1 + 2i), 'gpulab:call:badOption');
    end
    assert_error(@() find(x, 1 + 2i), 'gpulab:call:badArgument', 'complex');
    assert_error(@() spdiags(x, 1 + 2i), 'gpulab:call:badArgument', 'complex');
    assert_error(@() pcg(x, [1; 2], 1e-3 + 2i), 'gpulab:call:badArgument', 'real');
    assert_error(@() accumarray(x(:), 1, [], [], 2i, true), 'gpulab:call:badArgument', 'fill value');
end
