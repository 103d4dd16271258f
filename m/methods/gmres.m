function varargout = gmres(varargin)
    % GMRES  Solve A * X = B on the device by generalised minimum residuals.
    %   [X, FLAG, RELRES, ITER, RESVEC] = GMRES(A, B, RESTART, TOL, MAXIT, M1, M2, X0).
    %   Those from RESTART on may be left out or []. FLAG is 0 on success. A, M1 and M2 are matrices or
    %   functions, which also get any arguments after X0.
    %   The defaults, flags and counts are Octave's.
    %   What help @gpuArray/pcg says of B, waits and preconditioners holds here too.
    %
    %   See also bicgstab, minres.
    [varargout{1:nargout}] = solve_iteratively('gmres', 8, varargin);
end
