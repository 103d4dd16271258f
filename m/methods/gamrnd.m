function r = gamrnd(a, b, varargin)
    % GAMRND  Draw from gamma distributions on the device.
    %   R = GAMRND(A, B) or GAMRND(A, B, M, N, ...), with the shape A and the scale B, where one argument is a
    %   gpuArray. A negative A or B gives NaN.
    %
    %   Package: statistics
    %
    %   See also randg, exprnd, gpurng.
    statistics_needs(nargin, 2);
    [a, b] = statistics_reals(a, b);
    b(b < 0) = NaN;
    if octave_has('gamrnd')
        a(a == 0 | isinf(a)) = NaN;
        b(b == 0 | isinf(b)) = NaN;
    end
    r = b .* gpulab_call('draw_gamma', statistics_draws(@zeros, {a, b}, varargin), a);
end
