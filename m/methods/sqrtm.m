function [x, residual] = sqrtm(a)
    % SQRTM  The principal square root of a square gpuArray.
    %   [X, RESIDUAL] = SQRTM(A), where RESIDUAL is norm(X^2 - A, 1) / norm(A, 1); in Octave, by the Frobenius
    %   norm. It waits. A matrix that is not finite falls back, as does one so near to having no root that the
    %   device's is inaccurate.
    %   Each negative eigenvalue gets the root with a positive imaginary part. In Octave's own sqrtm, rounding
    %   decides that sign.
    if ~ismatrix(a) || size(a, 1) ~= size(a, 2)
        error('gpulab:size:notSquare', 'needs a square matrix, got %s', mat2str(size(a)));
    end
    a = filled_matrix(as_float(a), 'a large sparse matrix');
    if gather(nnz(a) == nnz(diag(a)))
        x = reshape(diag(roots_of(diag(a))), size(a));
    elseif ~gather(allfinite(a))
        decline('a matrix with Inf or NaN');
    elseif gather(ishermitian(a))
        [v, values] = eig(a, 'vector');
        roots = roots_of(values);
        x = (v .* roots.') * v';
        if isreal(roots)
            x = (x + x') / 2;
        end
    else
        x = general_root(a);
    end
    if nargout > 1 && statistics_release() > 0
        residual = norm(x * x - a, 'fro') / norm(a, 'fro');
    elseif nargout > 1
        residual = norm(x * x - a, 1) / norm(a, 1);
    end
end

function roots = roots_of(values)
    if isreal(values) && gather(any(values < 0))
        values = complex(values);
    end
    roots = sqrt(values);
end

function x = general_root(a)
    % The iteration has its branch cut on the negative axis. That is turned to lie midway between the
    % eigenvalues on either side, where one on the axis counts as above it.
    values = gather(eig(a));
    angles = angle(values);
    is_negative = real(values) < 0 & abs(imag(values)) <= 8 * eps(abs(values));
    angles(is_negative) = pi;
    turn = (max(angles) + min(angles)) / 2;
    if isreal(a) && ~any(is_negative)
        turn = 0;
    end
    x = iterated_root(a * exp(-1i * turn)) * exp(0.5i * turn);
    if ~is_root(x, a, 16)
        [v, values] = eig(a, 'vector');
        [inverse, ~] = inv(v);
        other = (v .* roots_of(values).') * inverse;
        if is_root(other, a, 16) || ~is_root(x, a, 1024)
            x = other;
        end
    end
    if isreal(a) && ~any(is_negative)
        x = real(x);
    end
    if ~is_root(x, a, 1024)
        decline('a matrix that is near to having no square root');
    end
end

% Denman and Beavers's iteration, in which X tends to the root and Y to its inverse. Scaling makes it quick.
function x = iterated_root(x)
    y = eye(size(x), 'like', x);
    change = Inf;
    for step = 1:50
        [over_x, ~] = inv(x);
        [over_y, ~] = inv(y);
        scale = 1;
        if change > 0.01
            scale = (norm(over_x, 'fro') / norm(y, 'fro'))^0.25 * (norm(over_y, 'fro') / norm(x, 'fro'))^0.25;
        end
        y = (scale * y + over_x / scale) / 2;
        x = (scale * x + over_y / scale) / 2;
        change = gather(norm(x - over_y, 'fro') / norm(x, 'fro'));
        gpulab.eval(y);
        [over_x, over_y] = deal([]); %#ok<ASGLU> their memory is wanted for the next
        if ~(change^2 > eps(underlyingType(x)) / 100) || (step > 20 && change < sqrt(eps(underlyingType(x))))
            return
        end
    end
end

function yes = is_root(x, a, roundings)
    limit = roundings * size(a, 1) * eps(underlyingType(a));
    yes = gather(norm(x * x - a, 'fro') / norm(a, 'fro') <= limit);
end
