function tests = test_matrix_tags()
    % Host matrices that matrix_type has tagged, on their way to the device.
    tests = localfunctions();
end

function test_a_tag_that_a_matrix_belies_is_refused()
    restore = allow_fallbacks();
    [a, b] = deal([4 1 2; 3 5 1; 1 2 6], gpuArray([1; 2; 3]));
    for matrix = {a, single(a), a * 1i, sparse(a)}
        for tag = {'upper', 'lower', 'positive definite'}
            tagged = matrix_type(matrix{1}, tag{1});
            assert_error(@() gpuArray(tagged), 'gpulab:value:taggedMatrix', 'triu');
            assert_error(@() matrix_type(gpuArray(matrix{1}), tag{1}), 'gpulab:value:taggedMatrix');
            assert(gather(gpuArray(matrix_type(tagged, 'unknown'))), matrix{1});
        end
    end
    assert_error(@() gpuArray(matrix_type(sparse(a), 'banded', 1, 1)), 'gpulab:value:taggedMatrix');
    assert_error(@() matrix_type(a, 'upper') \ b, 'gpulab:value:taggedMatrix');
end

function test_a_tag_that_is_true_changes_nothing()
    restore = allow_fallbacks();
    [a, b] = deal([4 1 2; 1 5 1; 2 1 6], [1; 2; 3]);
    conform(@(a, b) linsolve(triu(a), b, struct('UT', true)), {a, b}, 'norm', 8);
    conform(@(a, b) linsolve(a, b, struct('POSDEF', true)), {a, b}, 'norm', 8);
    conform(@(b) chol(a) \ b, {b}, 'norm', 8);
    conform(@(b) chol(sparse(a))' \ b, {b}, 'norm', 8);
    assert(matrix_type(matrix_type(gpuArray(tril(a)), 'lower')), matrix_type(tril(a)));
end
