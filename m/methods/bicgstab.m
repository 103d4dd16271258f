function varargout = bicgstab(varargin)
    % BICGSTAB  Solve A * X = B on the device by stabilised biconjugate gradients.
    %   [X, FLAG, RELRES, ITER, RESVEC] = BICGSTAB(A, B, TOL, MAXIT, M1, M2, X0).
    %   Those from TOL on may be left out or []. FLAG is 0 on success. A, M1 and M2 are matrices or
    %   functions, which also get any arguments after X0.
    %   The defaults, flags and counts are Octave's.
    %   What help @gpuArray/pcg says of B, waits and preconditioners holds here too.
    %
    %   See also gmres, pcg.
    [varargout{1:nargout}] = solve_iteratively('bicgstab', 7, varargin);
end
