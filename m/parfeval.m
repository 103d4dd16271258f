function future = parfeval(varargin)
    % PARFEVAL  Run a function on the next free worker, and go on at once.
    %   F = PARFEVAL(@FUN, NUMOUT, X, ...) asks for NUMOUT outputs of FUN(X, ...), in the pool that gcp gives.
    %   F = PARFEVAL(P, @FUN, NUMOUT, X, ...) names the pool. gpuArrays travel both ways as gpuArrays.
    %   In Octave an anonymous FUN cannot call a local or private function; pass that function's handle.
    %
    %   Example:
    %     for k = 4:-1:1
    %         f(k) = parfeval(@(n) norm(rand(n, 'gpuArray')), 1, 100 * k);
    %     end
    %     for k = 1:4
    %         [index, value] = fetchNext(f);
    %     end
    %
    %   See also parallel.FevalFuture, parfevalOnAll, parpool, gcp.
    future = parallel.FevalFuture('parfeval', varargin);
end
