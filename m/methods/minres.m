function varargout = minres(varargin)
    % MINRES  Solve A * X = B on the device by minimum residuals, for any symmetric A.
    %   [X, FLAG, RELRES, ITER, RESVEC, RESVECCG] = MINRES(A, B, TOL, MAXIT, M1, M2, X0).
    %   Those from TOL on may be left out or []. FLAG is 0 on success. A, M1 and M2 are matrices or
    %   functions, which also get any arguments after X0.
    %   Octave lacks this function, so it follows the documentation of MATLAB R2025a.
    %   What help @gpuArray/pcg says of B, waits and preconditioners holds here too.
    %
    %   See also pcg, gmres.
    [varargout{1:nargout}] = solve_iteratively('minres', 7, varargin);
end
