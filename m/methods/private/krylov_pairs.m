function [values, vectors, found] = krylov_pairs(operator, start, count, is_hermitian, wanted, options, ...
                                                 with_vectors)
    % KRYLOV_PAIRS  Iterate for COUNT eigenvalues of a matrix or function, in the class of START.
    %   VALUES are on the host, best first. The iteration is compiled, for speed.
    settings = [count, options.SubspaceDimension, double(options.Tolerance), options.MaxIterations];
    [results{1:1 + with_vectors}] = gpulab_call('krylov_eigenvalues', operator, start, is_hermitian, ...
                                                wanted.part, [settings, wanted.side, wanted.offset]);
    numbers = reshape(results{1}, 3, count)';
    [values, vectors, found] = deal(numbers(:, 1) + 1i * numbers(:, 2), results{end}, numbers(:, 3) ~= 0);
end
