function varargout = lsqr(varargin)
    % LSQR  Solve A * X = B on the device in the sense of least squares, for an A of any shape.
    %   [X, FLAG, RELRES, ITER, RESVEC, LSVEC] = LSQR(A, B, TOL, MAXIT, M1, M2, X0).
    %   Those from TOL on may be left out or []. FLAG is 0 on success. A, M1 and M2 are matrices, or functions
    %   whose second argument is 'notransp' or 'transp', and which also get any arguments after X0.
    %   Octave lacks this function, so it follows the documentation of MATLAB R2025a.
    %   What help @gpuArray/pcg says of B, waits and preconditioners holds here too.
    %
    %   See also pcg, gmres.
    [varargout{1:nargout}] = solve_iteratively('lsqr', 7, varargin);
end
