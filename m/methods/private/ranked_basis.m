function basis = ranked_basis(a, side, given)
    % RANKED_BASIS  The singular vectors of A that span its range, on the 'left' SIDE, or its null space.
    %   The rank counts singular values over the tolerance that may be GIVEN.
    a = filled_matrix(gpuArray(as_float(a)), 'a large sparse matrix');
    if numel(given) > 1 || ~all(cellfun(@(x) isnumeric(x) && isscalar(x) && isreal(x), given))
        error('gpulab:call:badArgument', 'takes a matrix, and a tolerance that is one real number');
    end
    basis = gpulab_call('singular_vectors', a, @(values) wanted_of(values, size(a), side, given), side);
end

function range = wanted_of(values, sizes, side, given)
    given{end + 1} = max(sizes) * max([values; 0]) * eps(underlyingType(values));
    rank = gather(nnz(values > given{1}));
    range = [1, rank];
    if strcmp(side, 'right')
        range = [rank + 1, sizes(2) - rank];
    end
end
