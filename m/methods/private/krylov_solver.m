function solve = krylov_solver(a, b, shift, sums, sample, is_hermitian)
    % KRYLOV_SOLVER  A function that gives (A - SHIFT * B) \ X to rounding, by products with A and B alone.
    %   B is Hermitian, and [] stands for the identity. SUMS has the sum of each row's magnitudes, or a bound.
    %   SAMPLE shows which method serves.
    gpulab.eval(sums);
    [~, method] = solution(a, b, shift, sums, sample, 2 - is_hermitian);
    solve = @(x) solution(a, b, shift, sums, x, method);
end

function [x, method] = solution(varargin)
    [x, method] = gpulab_call('solve_shifted', varargin{:});
    if method == 0
        decline('a sparse system on which iteration does not converge; pass a function that solves it');
    end
end
