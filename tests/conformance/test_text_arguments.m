function tests = test_text_arguments()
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
    for f = {@conv, @conv2, @convn, @kron, @mod, @rem, @hypot, @atan2, @complex, @xor, @bitand, @blkdiag}
        conform(@(x) f{1}(x, 'same'), x, 'fails', 'gpulab:fallback:strict');
    end
    for f = {@dot, @gradient, @del2, @linspace, @repelem, @(x, text) filter(1, text, x)}
        conform(@(x) f{1}(x, 'all'), x, 'fails', 'gpulab:fallback:strict');
    end
end

function test_the_host_decides_the_rest()
    restore = allow_fallbacks();
    conform(@(x) cross(x, 'abc'), {[1 2 4]});
end
