function rows = rows_elementwise()
    % ROWS_ELEMENTWISE  Arithmetic, comparisons, conversions and the functions of one element.
    one = @(f, x) f(x);
    two = @(f, x, y) f(x, y);
    each = @(varargin) row(varargin{1:2}, 'shape', 'pairs', 'fuses', true, varargin{3:end});
    real_only = {'refuses', 'complex'};
    coordinates = {'ulps', 16, 'widens', true, 'refuses', 'integer complex'};
    special = {'norm', 256, 'widens', true};
    rows = [
            each('abs sign floor ceil fix round real imag conj uminus', one, 'ulps', 0.5)
            each('isnan isna isinf isfinite not double single', one)
            each('complex', one, 'widens', true)
            each('logical', one)
            row('isreal iscomplex', one, 'answers', true)
            each('int8 int16 int32 int64 uint8 uint16 uint32 uint64', one)
            each('cast', @(f, x) f(x, 'single'))
            each('cast', @(f, d, x) f(d, 'like', x), 'host', @(f, d, x) f(d, class(x)))
            each('plus minus times rdivide ldivide', two, 'ulps', 4)
            each('plus minus times rdivide ldivide', @(f, x, d) f(x, d), 'ulps', 4)
            each('plus times or', @(f, x, y, z) f(x, y, z), 'ulps', 8)
            each('mod rem', two, real_only{:}, 'host', @(f, x, y) f(x * 1, divisor(y * 1)))
            each('mod rem', @(f, x) f(x, 3), real_only{:}, 'host', @(f, x) f(x * 1, 3))
            each('eq ne and or xor', two)
            each('eq ne', @(f, x, d) f(x, d))
            each('lt le gt ge', two)
            each('lt le gt ge', @(f, x, d) f(x, d))
            each('max min', two, 'norm', 1)
            each('power', two, 'range', [0 Inf], 'ulps', 256, 'host', @(f, x, y) f(one_where(x, y == 0), y))
            each('power', @(f, x) f(x, 2), 'ulps', 4)
            each('hypot', two, 'ulps', 4, 'widens', true)
            each('complex atan2', two, 'ulps', 4, 'widens', true, real_only{:})
            each('exp expm1 sin cos tan sinh cosh tanh atan asinh', one, 'ulps', 8)
            each('cot sec csc acot', one, 'ulps', 8, 'widens', true)
            each('angle', one, 'ulps', 4)
            each('sqrt log log2 log10', one, 'range', [0 Inf], 'ulps', 4)
            each('log1p', one, 'range', [-1 Inf], 'ulps', 4)
            each('asin acos atanh', one, 'range', [-1 1], 'ulps', 8)
            each('acosh', one, 'range', [1 Inf], 'ulps', 8, 'widens', true)
            each('asec acsc', one, 'range', [1 Inf], 'ulps', 8, 'widens', true, 'host', @with_real_zeros)
            each('cbrt erf', one, 'ulps', 4, real_only{:})
            each('erfc erfcx gamma', one, 'ulps', 128, real_only{:})
            each('erfinv', one, 'range', [-1 2], 'ulps', 64, real_only{:})
            each('erfcinv', one, 'range', [1e-3 3], 'ulps', 64, real_only{:})
            each('gammaln realsqrt', one, 'range', [0 Inf], 'ulps', 64, real_only{:}, ...
                 'host', @(f, x) real(f(x)))
            each('sind cosd', one, 'range', [-1000 1000], 'norm', 64, 'widens', true)
            each('asind acosd', one, 'range', [-1 1], 'ulps', 8, 'widens', true)
            each('atand sech csch coth', one, 'ulps', 8, 'widens', true)
            each('atan2d', two, 'ulps', 4, 'widens', true, real_only{:})
            each('sinpi cospi', one, 'range', [-1000 1000], 'norm', 64, 'widens', true, ...
                 'stand_in', @with_pi)
            each('reallog', one, 'range', [0 Inf], 'ulps', 4, real_only{:})
            each('realpow', @(f, x) f(x, 3), 'ulps', 4, real_only{:})
            each('beta betaln', @(f, x) f(x, 2.5), 'range', [0.1 20], 'norm', 256, 'widens', true, ...
                 real_only{:})
            each('besselj bessely besseli besselk besselh', @(f, x) f(1.5, tame(x)), special{:})
            each('airy psi expint', @(f, x) f(tame(x)), special{:})
            each('gammainc', @(f, x) f(tame(x), 2.5), special{:}, real_only{:})
            each('betainc', @(f, x) f(tame(x) / 10, 2.5, 3), special{:}, real_only{:})
            each('ellipke', @(f, x) f(-tame(x)), special{:}, real_only{:}, 'outputs', 2, 'fuses', false, ...
                 'host', @(f, x) f(-double(tame(x))))
            each('gcd lcm', @(f, x) f(bits(x), 12), real_only{:})
            each('bitget bitset', @(f, x) f(bits(x), 2), real_only{:})
            each('swapbytes', one, real_only{:})
            each('deg2rad rad2deg', one, 'ulps', 2)
            each('eps', one, 'stand_in', @(f, x) f(abs(x)), 'refuses', 'logical')
            each('nextpow2', one, 'norm', 1, 'stand_in', @(f, x) f(abs(as_float(x))))
            each('log2', one, 'outputs', 2, 'ulps', 2)
            each('pow2', one, 'ulps', 64, 'host', @(f, x) 2.^x)
            each('pow2', @(f, x) f(x, 3), 'stand_in', @(f, x) x * 8)
            each('nthroot', @(f, x) f(x, 3), 'ulps', 4, 'widens', true)
            each('round', @(f, x) f(x, 1), 'ulps', 2, 'refuses', 'integer logical', ...
                 'host', @(f, x) cast(f(double(x) * 10) / 10, class(x)))
            each('factorial', @(f, x) f(fix(x)), 'range', [0 12], 'widens', true)
            each('bitand bitor bitxor', @(f, x, y) f(bits(x), bits(y)), real_only{:})
            each('bitcmp', @(f, x) f(bits(x)), real_only{:})
            each('bitshift', @(f, x) f(bits(x), -2), real_only{:})
            each('bitshift', @(f, x) f(bits(x), 1), 'range', [0 60], real_only{:})
            each('idivide', @(f, x, y) f(x, y, 'round'))
            each('idivide', @(f, x) f(int16(x * 9), 4, 'floor'), real_only{:}, ...
                 'host', @(f, x) int16(floor(double(int16(x * 9)) / 4)))
            each('arrayfun', @(f, x, y) f(@(a, b) a * 2 - b, x, y), 'ulps', 2)
            each('bsxfun', @(f, x, c) f(@minus, x, c), 'host', @(f, x, c) x - c)
            row('cart2pol', two, 'outputs', 2, coordinates{:}, ...
                'host', @(f, x, y) deal(atan2(y, x), hypot(x, y)))
            row('pol2cart', two, 'outputs', 2, coordinates{:})
            row('cart2sph', @(f, x, y, z) f(x, y, z), 'outputs', 3, coordinates{:}, 'spreads', true)
           ];
end

% Octave's sinpi and cospi refuse complex values.
function y = with_pi(f, x)
    y = complex(f(real(x)) .* cosh(pi * imag(x)), f(real(x) + 0.5) .* sinh(pi * imag(x)));
end

% Among complex values, Octave's 1 / 0 has a part that is NaN.
function y = with_real_zeros(f, x)
    y = f(x);
    y(x == 0) = arrayfun(f, x(x == 0));
end

% Octave's remainder of the least integer by -1 never returns, and 1 leaves the same remainders.
function y = divisor(y)
    y(isinteger(y) & y == -1) = 1;
end

function x = one_where(x, mask)
    x(mask) = true;
end

% Octave's special functions go astray at 0, Inf and NaN, which test_higher_functions checks.
function x = tame(x)
    x = as_float(x);
    x(~(abs(x) < 9 & real(x) > 0.05)) = 1;
end

% Floats become whole numbers that are not negative.
function x = bits(x)
    if isfloat(x) && isreal(x)
        x = min(fix(abs(x)), 1000);
    end
end
