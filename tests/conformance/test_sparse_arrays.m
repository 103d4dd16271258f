function tests = test_sparse_arrays()
    tests = localfunctions();
end

function test_matrices_go_to_the_device_and_back()
    for matrix = {sparse_sample('double', 5, 7), sparse_sample('complex', 5, 7), ...
                  sparse_sample('logical', 5, 7), sparse(3, 4), sparse(0, 0), sparse(0, 3), sparse(7), ...
                  sparse([NaN 0 Inf])}
        conform_each({@(s) s, @full, @sparse, @nnz, @nonzeros, @spones, @double, @transpose, @ctranspose, ...
                      @(s) s''}, matrix);
        conform(@find, matrix);
        conform(@find, matrix, 'outputs', 3);
        conform(@sparse, {full(matrix{1})});
    end
end

function test_queries_move_no_data()
    s = sparse_sample('double', 5, 7);
    g = gpuArray(s);
    facts = @(x) {issparse(x), size(x), numel(x), ndims(x), isreal(x), isfloat(x), islogical(x), ...
                  isempty(x), underlyingType(x), isnumeric(x), isvector(x)};
    [change, answers] = counted(@() facts(g));
    assert(answers, facts(s));
    assert(change.downloaded_bytes + change.launches, 0);
    assert(isgpuarray(g) && existsOnGPU(g) && ~issparse(full(g)));
    assert(nzmax(g), nnz(s));
    assert(evalc('disp(g)'), evalc('disp(s)'));
end

function test_the_mean_beside_a_sparse_variance_is_sparse()
    restore = as_in_release(10);
    [spread, centre] = var(gpuArray(speye(2)));
    assert(issparse(spread) && issparse(centre));
    assert(gather(centre), sparse([0.5 0.5]));
end

function test_triplets()
    i = [3 1 3 2 3 1];
    j = [2 1 2 4 2 1];
    conform_each({@sparse, @(i, j, v) sparse(i, j, v, 5, 6), @(i, j, v) sparse(i', j, v, 5, 6, 9), ...
                  @(i, j, v) sparse(i, j, v, 3, 4, 'unique'), @(i, j, v) sparse(i, 2, v), ...
                  @(i, j, v) sparse(i, j, 2), @(i, j, v) sparse(int32(i), j, v * 1i), ...
                  @(i, j, v) sparse(i, j, v > 0), @(i, j, v) sparse(i(1), j(1)), ...
                  @(i, j, v) sparse(i([]), j([]), v([]), 2, 3)}, {i, j, [0.1 2 0.2 0 0.3 -2]});
    conform(@sparse, {[1 + mod(1:3000, 2), 3], 1, [1:3000, 1]});
    conform(@sparse, {[1 0], [1 1], [1 1]}, 'fails', 'gpulab:index:badSubscript');
    conform(@sparse, {[1 1.5], [1 1], [1 1]}, 'fails', 'gpulab:index:badSubscript');
    conform(@(i) sparse(i, i, 1, 2, 2), {[1 3]}, 'fails', 'gpulab:index:outOfRange');
    conform(@sparse, {[1 2], [1 2 3], 1}, 'fails', 'gpulab:size:mismatch');
    conform(@sparse, {int8([1 2])}, 'fails', 'gpulab:type:unsupported');
end

function test_sizes_past_32_bits()
    tall = gpuArray(sparse([1 5e9], [1 2], [2 3], 6e9, 2));
    [i, j, v] = find(2 * tall + tall);
    assert(gather([i, j, v]), [1 1 6; 5e9 2 9]);
    assert(gather(tall(5e9, :)), sparse([0 3]));
    assert(gather(sum(tall)), sparse([2 3]));
end

function test_making_matrices()
    assert(gather(gpuArray.speye(3, 4)), speye(3, 4));
    conform_each({@(s) zeros(2, 3, 'like', s), @(s) ones(2, 'like', s), @(s) cast([1 0 2], 'like', s), ...
                  @logical, @(s) find(s, 2), @(s) find(s, 3, 'last'), @(s) spfun(@exp, s)}, ...
                 {sparse_sample('double', 4, 5)});
    conform(@(s) speye([2 3], 'like', s), {sparse(1)}, 'host', @(s) speye(2, 3));
    conform(@single, {sparse(1)}, 'fails', 'gpulab:type:unsupported');
end

function test_functions_of_one_matrix()
    conform_each({@uminus, @abs, @not, @isnan, @round, @cos, @(s) sqrt(abs(s)), @(s) 2 * s, @(s) s / 3, ...
                  @(s) 3 \ s, @(s) s * 0, @(s) s * Inf, @(s) s / 0, @(s) s.^2, @(s) s + 1, @(s) 1 ./ s, ...
                  @(s) s > 1, @(s) s == 0, @(s) max(s, 0), @(s) min(-1, s), @(s) s & 1}, ...
                 {sparse_sample('double', 5, 7)}, 'ulps', 2);
    conform_each({@real, @conj, @(s) s * 2i}, {sparse_sample('complex', 5, 7)});
    conform_each({@not, @(s) s * 2}, {sparse_sample('logical', 5, 7)});
    assert_error(@() gather(sqrt(gpuArray(sparse([0 -1])))), 'gpulab:value:needsComplex');
end

function test_functions_of_two_matrices()
    a = sparse_sample('double', 5, 7);
    b = sparse_sample('double', 7, 5)';
    conform_each({@plus, @minus, @times, @rdivide, @ne, @le, @or, @max, @(a, b) a - a, ...
                  @(a, b) a + b(1, 1)}, {a, b});
    conform_each({@plus, @times, @rdivide, @(a, b) b .* a, @lt}, {a, sample('double', 5, 7)});
    conform(@times, {a, [Inf(5, 1), ones(5, 6)]});
    conform(@plus, {a, b * 1i}, 'device', [true false]);
    conform(@plus, {a, full(b)}, 'device', [false true]);
    conform(@plus, {sparse(0, 3), sparse(0, 3)});
    conform_each({@(s) s(:, 1:5) + eye(5), @(s) diag(1:5) * s}, {a});
    for scale = {(1:5)', 1:7, sparse([1 0 0 2 0]')}
        conform(@times, [{a}, scale], 'host', @(a, b) sparse(full(a) .* full(b)));
    end
    conform(@plus, {a, a'}, 'fails', 'gpulab:size:mismatch');
    conform(@times, {a, single(2)}, 'fails', 'gpulab:type:mismatch');
    g = gpuArray(a);
    assert([isequal(g, a), isequal(g, full(a)), isequal(g, 2 * g), isequal(g, g')], [true true false false]);
end

function test_zeros_against_what_is_not_finite()
    s = sparse([1 0; 0 2]);
    conform_each({@(s) s .* sparse([NaN NaN; Inf 1]), @(s) s .* [NaN NaN; Inf 1], @(s) s * NaN, ...
                  @(s) s ./ sparse(0), @(s) s / sparse(0), @(s) s.^NaN, @(s) s.^1i}, {s}, 'ulps', 4);
    restore = as_in_release(0); %#ok<NASGU>
    for operation = {@(s) s * Inf, @(s) s / 0, @(s) s .* sparse([NaN NaN; Inf 1]), @(s) s.^0}
        conform(operation{1}, {s}, 'host', @(s) sparse(operation{1}(full(s))));
    end
end

function test_which_results_are_sparse()
    s = sparse([1 0 3; 2 5 0; 0 1 4]);
    conform_each({@(s) s.^0, @(s) s.^-1, @(s) s^-1, @(s) 2 / s(1), @sec, @cosd, @eps, @nextpow2, ...
                  @(s) bitand(s, 3), @(s) bitshift(s, 1), @(s) bsxfun(@times, s, 1:3), @(s) atan2(2, s), ...
                  @(s) atan2(s, 2), @var, @std, @median, @(s) median(s(:, 1)), @(s) unique(s(1, :)), ...
                  @(s) unique(s(1, [1 3])), @(s) unique(s, 'rows'), @(s) trace(s(1:2, :)), ...
                  @(s) trace(s([], [])), @(s) triu(s)^0.5}, {s}, 'norm', 16);
    conform(@mode, {s(:, 3)}, 'outputs', 2);
end

function test_a_dimension_past_the_second()
    s = sparse([1 0; 2 3]);
    conform_each({@(s) sum(s, 3), @(s) prod(s, 3), @(s) cumsum(s, 3), @(s) any(s, 3), @(s) sumsq(s, 3), ...
                  @(s) max(s, [], 3)}, {s});
    restore = as_in_release(0); %#ok<NASGU>
    conform(@(s) sum(s, 3), {s}, 'host', @(s) s);
end

function test_the_inverse_of_a_singular_matrix()
    state = warning('off', 'Octave:singular-matrix');
    restore = onCleanup(@() warning(state));
    conform(@inv, {sparse([1 0 1; 0 0 0; 0 0 2])});
    conform(@inv, {sparse([1 2; 2 4])});
end

function test_conditions()
    holds = @(s) ~isempty(evalc('if s, disp(1), end'));
    assert([holds(gpuArray(sparse([1 2]))), holds(gpuArray(sparse([1 0]))), ...
            holds(gpuArray(sparse(0, 0)))], [true false false]);
end

function test_reductions()
    s = sparse_sample('double', 6, 7);
    s(:, 2) = -(1:6);
    s(:, 3) = 0;
    s(2, 4) = NaN;
    conform_each({@sum, @(s) sum(s, 2), @mean, @any, @all, @(s) all(s, 2), @sumsq, @(s) sum(s ~= 0), ...
                  @(s) sum(s(1, :))}, {s}, 'ulps', 2);
    conform(@(s) sum(s, 'all', 'omitnan'), {s}, 'host', @(s) sum(s(~isnan(s))), 'ulps', 4);
    conform_each({@max, @min}, {s}, 'outputs', 2);
    % Along a sparse row Octave can stop at a NaN, which it skips everywhere else.
    as_full = @(f) @(s) deal(sparse(f(full(s))), nthargout(2, f, full(s)));
    conform(@(s) max(s, [], 2), {s}, 'outputs', 2, 'host', as_full(@(s) max(s, [], 2)));
    conform_each({@sum, @(s) sum(s, 2), @max}, {sparse(3, 4)});
    conform_each({@sum, @any}, {sparse(0, 3)});
    conform_each({@sum, @max}, {sparse_sample('double', 2000, 2)}, 'norm', 64);
    conform_each({@sum, @trace, @(s) norm(s, 1), @(s) norm(s, Inf), @(s) norm(s, 'fro'), ...
                  @(s) norm(s(:, 1))}, {sparse_sample('complex', 6, 6)}, 'norm', 4);
end

function test_rearranging()
    conform_each({@(s) reshape(s, [], 2), @(s) permute(s, [2 1]), @(s) repmat(s, 2, 3), @flipud, @fliplr, ...
                  @(s) circshift(s, [1 -2]), @(s) circshift(s, 2, 2), @diff, @(s) diff(s, 2, 2), ...
                  @(s) [s, s], @(s) [s; ones(1, 6); []], @(s) cat(2, s > 0, s), @(s) blkdiag(s, [1 2]), ...
                  @(s) kron(s, s(1:2, :)), @(s) cat(3, s), @(s) kron([1 0 2], s), ...
                  @(s) kron(s, sparse(2, 2))}, {sparse_sample('double', 4, 6)});
    conform(@(a, b) cat(1, a, b), {speye(2), speye(3)}, 'fails', 'gpulab:size:mismatch');
    assert_error(@() reshape(gpuArray(speye(4)), 2, 2, 4), 'gpulab:size:notMatrix', 'full');
end

function test_functions_of_a_full_copy()
    conform_each({@sort, @cumsum, @rot90, @fftshift, @(s) dot(s(:, 1), 1:4), @(s) conv2(s, [1 2]), ...
                  @unique}, {sparse_sample('double', 4, 6)}, 'norm', 4);
    assert_error(@() cumsum(gpuArray.speye(1e5)), 'gpulab:fallback:strict', 'a large sparse matrix');
end

function test_diagonals()
    for s = {sparse_sample('double', 4, 6), sparse_sample('double', 6, 4), sparse(3, 3)}
        conform_each({@diag, @(s) diag(s, 2), @(s) diag(s, -1), @(s) diag(s, 9), @(s) diag(s(:, 1), -1), ...
                      @tril, @(s) tril(s, -1), @(s) triu(s, 2), @(s) spdiags(s, [1 -2 8])}, s);
        conform(@(s) spdiags(sample('double', min(size(s)), 2), [0 -1], s), s);
        conform(@(b) spdiags(b, [-2 0 1], size(s{1}, 1), size(s{1}, 2)), ...
                {sample('double', min(size(s{1})), 3)});
    end
    conform(@spdiags, {sparse_sample('double', 4, 6)}, 'outputs', 2);
    for b = {[1 -2 1], (1:4)', magic(4)(:, 1:2)}
        conform_each({@(b) spdiags(b, -1:1, 4, 4), @(b) spdiags(b, -1:1, sparse(ones(4)))}, b);
    end
    conform(@(b) spdiags(b, 0, 3, 3), {ones(3, 2)}, 'fails', 'gpulab:size:mismatch');
    restore = as_in_release(0); %#ok<NASGU>
    conform(@(b) spdiags(b, -1:1, 4, 4), {[1 -2 1]}, 'host', @(b) spdiags(repmat(b, 4, 1), -1:1, 4, 4));
end

function test_indexing()
    s = sparse_sample('double', 6, 7);
    conform_each({@(s) s(2, 3), @(s) s(:, 2), @(s) s(end, :), @(s) s(2:2:6, 3:end), ...
                  @(s) s([5 1 1 4], [7 2 2]), @(s) s(:), @(s) s([4 9; 30 2]), @(s) s(s > 0), ...
                  @(s) s(1, :)([3; 1]), @(s) s([], :), @(s) s(any(s, 2), :), @(s) full(s)(s < 0)}, {s});
    conform(@(s, k) s(k, k), {s, [3 1 6]});
    conform(@(s) s(7, 1), {s}, 'fails', 'gpulab:index:outOfRange');
    conform(@(s, k) s(k, :), {sparse(3, 3), [1 9]}, 'fails', 'gpulab:index:outOfRange');
end

function s = assigned(s, value, varargin)
    s(varargin{:}) = value;
end

function s = without(s, varargin)
    s(varargin{:}) = [];
end

function test_assignment_and_deletion()
    s = sparse_sample('double', 4, 5);
    conform_each({@(s) assigned(s, 9, 2, 3), @(s) assigned(s, 0, ':', 2:4), @(s) assigned(s, 1:4, ':', 1), ...
                  @(s) assigned(s, s(1:2, 1:2), [4 2], [6 1]), @(s) assigned(s, [5 0 7], [3 9 20]), ...
                  @(s) assigned(s, 2, s < 0), @(s) assigned(s(:, 1), 3, 7), ...
                  @(s) assigned(sparse(0, 0), s(:, 1), ':', 2), ...
                  @(s) assigned(speye(3), full(s(1, 1:3)), 2, ':'), ...
                  @(s) assigned(ones(4), s(:, 1), ':', 2), @(s) assigned(s, 1, 6, []), ...
                  @(s) without(s, [3 1], ':'), @(s) without(s, ':', 2), @(s) without(s(:, 1), 2)}, {s});
    conform(@(s) assigned(s, [1 2; 0 4], [2 2], [1 3]), {s});
    conform(@(s) without(s, 1:4, 2), {s}, 'host', @(s) without(s, ':', 2));
    conform(@(s) without(s, 1, 2), {s}, 'fails', 'gpulab:index:badDeletion');
    conform(@(s) assigned(s, 1:3, ':', 1), {s}, 'fails', 'gpulab:size:mismatch');
    conform(@(s) assigned(s, 1, 21), {s}, 'fails', 'gpulab:index:outOfRange');
end

function test_what_has_no_device_code_falls_back()
    s = gpuArray(gallery('poisson', 3));
    assert_error(@() chol(s), 'gpulab:fallback:strict', 'sparse');
    restore = allow_fallbacks(); %#ok<NASGU>
    conform(@chol, {gather(s)});
end

function test_saving_and_loading()
    kept = {sparse_sample('double', 3, 4), sparse_sample('complex', 3, 4), sparse(0, 2), ...
            sparse_sample('logical', 3, 4)};
    moved = cellfun(@gpuArray, kept, 'UniformOutput', false); %#ok<NASGU>
    file = tempname();
    tidy = onCleanup(@() delete(file));
    for format = {'-text', '-binary', '-hdf5', '-v7'}
        save(format{1}, file, 'moved');
        loaded = load(file).moved;
        assert(cellfun(@isgpuarray, loaded), repmat(~strcmp(format{1}, '-v7'), 1, 4));
        % Octave 7 misreads its own logical sparse matrices from a .mat file.
        checked = 1:4 - strcmp(format{1}, '-v7');
        assert(cellfun(@gather, loaded(checked), 'UniformOutput', false), kept(checked));
    end
end

function test_the_first_saved_format_still_loads()
    gpuArray(1);
    loaded = load(fullfile(fileparts(mfilename('fullpath')), 'saved_sparse_format_1.txt'));
    assert(isgpuarray(loaded.s));
    assert(gather(loaded.s), sparse([1 3], [2 2], [1.5 -2i], 3, 4));
end
