function varargout = pcg(varargin)
    % PCG  Solve A * X = B on the device by conjugate gradients, for a positive definite A.
    %   [X, FLAG, RELRES, ITER, RESVEC, EIGEST] = PCG(A, B, TOL, MAXIT, M1, M2, X0).
    %   Those from TOL on may be left out or []. FLAG is 0 on success. A, M1 and M2 are matrices or
    %   functions, which also get any arguments after X0.
    %   B must be one column, and may be single beside a sparse A. The defaults, flags and counts are
    %   Octave's, though rounding can change a count near the tolerance.
    %   With matrices, the device runs up to 8 steps between waits. With a function it waits at each step, and
    %   calls the function no more often than the host does. A preconditioner that is full, or sparse and not
    %   triangular, is inverted once; a large sparse one that is not triangular falls back. An error in a
    %   preconditioner's function is raised, except that Octave's warning of a singular matrix gives FLAG 2.
    %
    %   See also minres, gmres.
    [varargout{1:nargout}] = solve_iteratively('pcg', 7, varargin);
end
