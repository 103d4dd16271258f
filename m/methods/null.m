function z = null(a, varargin)
    % NULL  An orthonormal basis of the null space of a gpuArray.
    %   Z = NULL(A, TOL) takes singular values up to TOL for zero. It waits, to learn the rank.
    %
    %   See also orth, svd.
    if nargin > 1 && ~isnumeric(varargin{1})
        option_word(varargin{1}, {'rational'});
        decline('a rational basis');
    end
    z = ranked_basis(a, 'right', varargin);
    if octave_has('null')
        z = z .* (abs(z) >= eps(underlyingType(z))) + 0;
    end
end
