function tests = test_dense_systems()
    tests = localfunctions();
end

function a = regular(kind, n)
    a = sample(kind, n, n) + 12 * fliplr(eye(n));
end

function test_square_systems_of_each_structure()
    for kind = {'double', 'single', 'complex', 'complex single'}
        a = regular(kind{1}, 7);
        b = sample(kind{1}, 7, 3);
        for matrix = {a, triu(a) + 20 * eye(7), tril(a) + 20 * eye(7), a' * a, a + a' + 7 * eye(7)}
            conform(@mldivide, {matrix{1}, b}, 'norm', 500);
            conform(@mldivide, {matrix{1}, b(:, 1)}, 'norm', 500);
        end
    end
end

function test_division_from_the_right_and_mixed_arguments()
    conform(@mrdivide, {sample('complex', 3, 7), regular('complex', 7)}, 'norm', 64);
    conform(@mrdivide, {sample('double', 3, 7), sample('double', 4, 7)}, 'norm', 64);
    conform(@mldivide, {regular('double', 7), sample('complex single', 7, 3)}, 'device', [false true], ...
            'norm', 64);
    conform(@mldivide, {logical([1 0; 1 1]), [1; 2]});
    conform(@mldivide, {2, int8([4 5])});
    conform(@(a) a \ a, {regular('double', 7)}, 'norm', 64);
end

function test_least_squares_and_shortest_solutions()
    for kind = {'double', 'complex single'}
        for sizes = [12 5; 5 12; 6 1; 1 6]'
            conform(@mldivide, {sample(kind{1}, sizes(1), sizes(2)), sample(kind{1}, sizes(1), 2)}, ...
                    'norm', 200);
        end
        a = round(sample(kind{1}, 12, 4));
        a = [a, a(:, 1) - a(:, 3)];
        conform(@mldivide, {a, sample(kind{1}, 12, 2)}, 'host', @(a, b) pinv(a) * b, 'norm', 200);
        conform(@mldivide, {a', sample(kind{1}, 5, 2)}, 'host', @(a, b) pinv(a) * b, 'norm', 200);
    end
    a = sample('double', 150, 9) * sample('double', 9, 140);
    conform(@mldivide, {a, sample('double', 150, 2)}, 'host', @(a, b) pinv(a) * b, 'norm', 2000);
    conform(@mldivide, {zeros(12, 5), ones(12, 2)}, 'norm', 1);
    conform(@mldivide, {[1 NaN; 1 1; 1 2], [1; 2; 3]});
    conform(@mldivide, {[1 Inf; 1 1; 1 2], [1; 2; 3]});
end

function test_a_short_column_counts_down_to_the_hosts_limit()
    for scale = [1.5e-16 1e-17]
        a = [full(diag([ones(1, 8), scale])); zeros(2, 9)];
        conform(@mldivide, {a, (1:11)'}, 'ulps', 16);
        conform(@mldivide, {a', (1:9)'}, 'ulps', 16);
    end
end

function test_inverses_of_what_is_not_finite()
    conform(@inv, {[Inf 1; 1 2]}, 'outputs', 2);
    for a = {[Inf 1; 0 1], Inf, NaN}
        conform(@inv, a, 'outputs', 2, 'norm', 1);
        conform(@rcond, a);
    end
    conform(@rcond, {[1 NaN; 1 1]});
    conform(@inv, {complex(0)});
    % Octave 7 gives Inf here, which later releases mended.
    conform(@inv, {[1 NaN; 1 1]}, 'outputs', 2, 'host', @(a) deal(NaN(2), NaN));
    restore = as_in_release(0); %#ok<NASGU>
    assert(gather(rcond(gpuArray([1 NaN; 1 1]))), NaN);
    assert(gather(gpuArray([1 Inf; 1 1; 1 2]) \ [1; 2; 3]), NaN(2, 1));
end

function test_singular_matrices_give_the_hosts_warning()
    for a = {[1 2; 2 4], [1 2; 0 0], zeros(2), [1 1; 0 1e-20], hilb(14), single(hilb(9)), hilb(8), ...
             1e-200 * hilb(3)}
        b = ones(rows(a{1}), 1);
        assert(warning_of(@() gpuArray(a{1}) \ b), warning_of(@() a{1} \ b));
        assert(warning_of(@() inv(gpuArray(a{1}))), warning_of(@() inv(a{1})));
    end
    assert(~isempty(warning_of(@() gpuArray([1 NaN; 1 1]) \ [1; 2])));
    state = warning('off', 'Octave:singular-matrix');
    restore = onCleanup(@() warning(state));
    conform(@mldivide, {[1 2; 2 4], [1; 2]}, 'norm', 16);
    conform(@inv, {[1 2; 2 4]});
end

function test_inverses_determinants_and_conditions()
    for kind = {'double', 'complex single'}
        a = regular(kind{1}, 7);
        for matrix = {a, triu(a) + 20 * eye(7), a' * a, a(1)}
            conform(@inv, matrix, 'outputs', 2, 'norm', 500);
            conform(@det, matrix, 'norm', 500);
            conform(@rcond, matrix, 'norm', 500);
        end
        conform(@trace, {a}, 'norm', 8);
        assert(ishermitian(gather(inv(gpuArray(a' * a)))));
    end
    conform(@inv, {int8([4 1; 2 3])}, 'norm', 8);
    conform(@det, {[1 2; 2 4]}, 'outputs', 2, 'norm', 1);
    conform(@det, {full(diag([1e200 1e200 1e-200 1e-200])) + triu(ones(4), 1)}, 'ulps', 8);
    conform(@det, {[1 NaN; 1 1]}, 'host', @(x) NaN);
    conform(@trace, {uint8([200 1; 1 200])});
end

function test_empty_systems()
    for operation = {@inv, @det, @rcond, @trace, @expm, @(a) a^2, @(a) a \ a}
        conform(operation{1}, {[]});
    end
    conform(@mldivide, {zeros(0, 3), zeros(0, 2)});
    conform(@mldivide, {ones(3, 2, 'single'), zeros(3, 0)});
    conform(@mrdivide, {zeros(2, 0), zeros(3, 0)});
end

function test_systems_that_do_not_fit_fail()
    conform(@mldivide, {ones(3), ones(2, 1)}, 'fails', 'gpulab:size:mismatch');
    conform(@mrdivide, {ones(3, 2), ones(3)}, 'fails', 'gpulab:size:mismatch');
    conform(@mldivide, {int8(eye(2)), ones(2, 1)}, 'fails', 'gpulab:type:mismatch');
    for operation = {@inv, @det, @rcond, @expm, @(a) a^2, @(a) 2^a}
        conform(operation{1}, {ones(2, 3)}, 'fails', 'gpulab:size:notSquare');
    end
    conform(@mpower, {ones(2), ones(2)}, 'fails', 'gpulab:size:notSquare');
    conform(@trace, {ones(2, 2, 2)}, 'fails', 'gpulab:size:notMatrix');
    assert_error(@() gpuArray(ones(2, 2, 2)) \ ones(2, 1), 'gpulab:size:notMatrix', '2x2x2', ...
                 'A(:, :)');
end

function test_a_matrix_power_has_nan_where_the_host_has()
    for a = {[1 2 0; -1 Inf 1; 2 0 1], [1 0 0; 1 -1 2; 0 Inf 1], [2 1 Inf; 1 1 1; -1 2 1]}
        for exponent = 2:9
            conform(@(x) x^exponent, a);
            conform(@(x) full(sparse(x)^exponent), a);
        end
    end
end

function test_matrix_powers()
    a = regular('double', 7);
    for exponent = [0 1 2 7 -3 0.5 1i]
        conform(@mpower, {a, exponent}, 'device', [true false], 'norm', 1000);
    end
    conform(@mpower, {regular('complex single', 7), -2}, 'norm', 200);
    conform(@mpower, {a' * a, -0.5}, 'norm', 500);
    assert(isreal(gpuArray([2 -1; 1 2])^0.5));
    conform(@mpower, {2, a}, 'norm', 1000);
    conform(@mpower, {-2, a / 8}, 'norm', 1000);
end

function test_exponentials()
    for a = {sample('double', 7, 7) / 50, 3 * sample('double', 7, 7), sample('complex single', 7, 7), ...
             [1 0; 0 -Inf], [0 1; 0 0], 2}
        conform(@expm, a, 'norm', 500);
    end
    conform(@expm, {[1 1e8; 0 -1]}, 'host', @(a) [exp(1), 1e8 * sinh(1); 0, exp(-1)], 'ulps', 16);
    assert(all(isnan(gather(expm(gpuArray([1 NaN; 0 1]))))(:)));
end

function test_products_that_are_long_in_one_direction()
    for kind = {'single', 'complex'}
        x = sample(kind{1}, 40000, 3);
        for operation = {@(x) x * x(1:3, 1:2), @(x) x(1:5, :) * x', @(x) x * x(1, :)', @(x) x' * x, ...
                         @(x) x(:, 1:2).' * x}
            conform(operation{1}, {x}, 'norm', 200);
        end
    end
end

function test_a_gram_matrix_is_exactly_hermitian()
    for kind = {'single', 'complex'}
        a = gpuArray(sample(kind{1}, 37, 23));
        assert(ishermitian(gather(a' * a)) && ishermitian(gather(a * a')));
    end
    b = gpuArray(sample('complex', 37, 5));
    assert(counted(@() gpulab.eval(a' * b)).launches, 1);
end
