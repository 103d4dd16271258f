function varargout = pcg(varargin)
    % PCG  Solve A * X = B on the device by conjugate gradients, for a positive definite A.
    %   [X, FLAG, RELRES, ITER, RESVEC, EIGEST] = PCG(A, B, TOL, MAXIT, M1, M2, X0).
    %   Those from TOL on may be left out or []. FLAG is 0 on success. A, M1 and M2 are matrices or
    %   functions, which also get any arguments after X0.
    %
    %   See also minres, gmres.
    [varargout{1:nargout}] = solve_iteratively('pcg', 7, varargin);
end
