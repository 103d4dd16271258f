function [values, vectors, found] = krylov_near(inverse_at, shift, scale, start, count, is_hermitian, ...
                                                options, with_vectors)
    % KRYLOV_NEAR  As krylov_pairs, for the eigenvalues nearest to SHIFT.
    %   INVERSE_AT(S) gives an operator with the eigenvalues 1 ./ (VALUES - S). SCALE is the size of the
    %   matrix's smallest row.
    epsilon = eps(underlyingType(start));
    limit = epsilon^0.25;
    % The shift is often an eigenvalue itself, as 0 is of a graph's Laplacian, so the pole stands beside it.
    offset = -epsilon^0.75 * scale;
    for attempt = 1:4
        pole = shift + offset;
        wanted = struct('part', 'abs', 'side', 1, 'offset', real(pole - shift));
        [values, vectors, found] = krylov_pairs(inverse_at(pole), start, count, is_hermitian, wanted, ...
                                                options, with_vectors);
        distances = min(abs(1 ./ values), realmax);
        values = pole + 1 ./ values;
        % An eigenvalue that is far nearer to the pole than the others are takes their digits.
        if ~any(distances < limit * max(distances))
            return
        end
        vectors = [];
        offset = -max(distances) * max(1 / 64, 4 * limit) / sqrt(attempt);
    end
    decline('eigenvalues so unevenly far from SIGMA');
end
