function q = orth(a, varargin)
    % ORTH  An orthonormal basis of the range of a gpuArray.
    %   Q = ORTH(A, TOL) takes singular values up to TOL for zero. It waits, to learn the rank.
    %
    %   See also null, svd.
    q = ranked_basis(a, 'left', varargin);
    if ~octave_has('orth')
        return
    elseif ~isempty(q)
        q = -q;
    else
        q = gpuArray(zeros(size(a, 1) * ~isempty(a), 0));
    end
end
