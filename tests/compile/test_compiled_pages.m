function tests = test_compiled_pages()
    % pagefun with functions of the user's, which run on all pages at once where they can.
    tests = localfunctions();
end

function x = some(seed, varargin)
    x = reshape(sin(seed * (1:prod([varargin{:}])).^2), varargin{:});
end

function result = by_pages(action, a, b)
    for k = size(a, 3):-1:1
        result(:, :, k) = action(a(:, :, k), b(:, :, min(k, end)));
    end
end

function count = launches(action, pages, other_pages)
    [a, b] = deal(some(1, 4, 4, pages) + 3 * full(eye(4)), some(2, 4, 4, min(pages, other_pages)));
    [g, h] = deal(gpuArray(a), gpuArray(b));
    [change, result] = counted(@() gather(pagefun(action, g, h)));
    problem = difference(result, by_pages(action, a, b), 64, 1024);
    assert(isempty(problem), '%s: %s', func2str(action), problem);
    count = change.launches;
end

function assert_batched(varargin)
    for action = varargin
        for other_pages = [1 Inf]
            few = launches(action{1}, 4, other_pages);
            assert(launches(action{1}, 64, other_pages) <= few + 2, '%s is not batched', func2str(action{1}));
        end
    end
end

function test_products_transforms_and_sums()
    assert_batched(@(a, b) sum(abs(fft(a * b)), 2), @(a, b) a \ b + b / a - inv(a)', ...
                   @(a, b) real(ifft2(fftshift(fft2(a)) .* b)), @(a, b) conv2(a, [1 2; 3 4], 'same') + b);
end

function test_reductions_keep_to_their_page()
    assert_batched(@(a, b) [sum(a); max(b); mean(a, 1); std(a); median(a); prod(b)], ...
                   @(a, b) sum(a(1, :)) + max(a(:)) + norm(a, 'fro') + trace(a) + dot(a(:, 1), b(2, :)), ...
                   @(a, b) [cumsum(a, 2); sort(a); diff(a); circshift(a, 1); flip(a); max(a, b)]);
end

function a = edged(a, b)
    [m, n] = size(a);
    for k = 2:n
        a(:, k) = a(:, k) + a(:, k - 1) .* b(m, k);
    end
    a(1, :) = 0;
    out = zeros(m + 1, n, 'like', a);
    out(2:end, :) = a;
    out(1) = numel(a) + ndims(a);
    a = reshape(out, 2, []);
end

function test_subscripts_sizes_and_loops()
    assert_batched(@edged, @(a, b) [a(end, :), a(2:3), diag(a)', b(1)], @(a, b) single(a > b), @(a, b) 7);
end

function y = branching(a, b)
    y = a;
    if gather(a(1, 2)) > 0
        y = b;
    end
end

function test_what_cannot_be_batched_is_called_for_each_page()
    for action = {@branching, @(a, b) a * det(a), @(a, b) a .* sum(a(a > 0)), ...
                  @(a, b) sum(a, 3) + cat(1, b), @(a, b) a + numel(clock())}
        assert(launches(action{1}, 5, Inf) > 0);
    end
end

function test_each_page_has_draws_of_its_own()
    result = gather(pagefun(@(a) a + rand(2, 'like', a), gpuArray(zeros(2, 2, 6))));
    assert(numel(unique(result)), 24);
end

function test_pages_expand_and_outputs_are_several()
    [a, b] = deal(some(1, 3, 3, 2), some(2, 3, 3, 1, 4));
    [most, place] = pagefun(@(a, b) max(a + b), gpuArray(a), gpuArray(b));
    [expected_most, expected_place] = max(a + b);
    assert({gather(most), gather(place)}, {expected_most, expected_place});
end

function test_an_error_is_that_of_one_page()
    assert_error(@() pagefun(@(a) a(3, 3), gpuArray(ones(2, 2, 9))), 'gpulab:index:outOfRange', '2x2');
    assert_error(@() pagefun(@(a) a(1:a(1)), gpuArray(cat(3, [1 2], [2 2]))), ...
                 'gpulab:size:mismatch', 'page 2');
end
