function tests = test_realness()
    tests = localfunctions();
end

% Real values in complex storage, half of whose imaginary zeros are negative.
function held = held_as_complex(values)
    signs = reshape((-1).^(1:numel(values)), size(values));
    held = +complex(gpuArray(values), cast(0 * signs, class(values)));
end

function acts_as_real(operation, values, varargin)
    conform(@(x) operation(held_as_complex(gather(x))), {values}, 'host', operation, varargin{:});
end

% The same route, for an array that really is complex.
function acts_as_complex(operation, values, varargin)
    conform(@(x) operation(+x), {values}, varargin{:});
end

function test_orders_go_by_sign_and_only_by_magnitude_if_complex()
    values = [1 -5 2 -2; 3 0 -7 4; -1 6 2 -3];
    with_places = {@max, @min, @sort, @(x) sort(x, 2, 'descend'), @(x) max(x, [], 2), @cummax, @cummin, ...
                   @sortrows, @bounds};
    alone = {@median, @(x) max(x, 0), @(x) min(1, x), @(x) max(x, -x), @(x) x < 1, @(x) x <= -2, ...
             @(x) 1 > x, ...
             @(x) x >= -x, @unique, @mode, @(x) union(x, [-6 2]), @(x) issorted([-x(8), x(1)] * -1)};
    for form = {@acts_as_real, @acts_as_complex; values, values + [zeros(2, 4); 0 0 0 0.5i]}
        cellfun(@(operation) form{1}(operation, form{2}, 'outputs', 2), with_places);
        cellfun(@(operation) form{1}(operation, form{2}), alone);
    end
end

function test_one_complex_operand_makes_a_comparison_complex()
    acts_as_real(@(x) x < [1 2i], [-5 1]);
    acts_as_real(@(x) max(x, [1 2i]), [-5 1]);
end

function test_matlab_compares_real_parts()
    restore = as_in_release(0);
    conform(@(z) +z < 0, {[-5 + 1i, 2]}, 'host', @(z) [true false]);
    conform(@(z) max(z, NaN), {[-5 + 1i, 2]}, 'host', @(z) z);
end

function test_functions_of_real_values_take_them()
    values = [1.5 -5 2 300];
    for operation = {@uint8, @logical, @(x) mod(x, 2), @(x) atan2(1, x), @(x) int16(3) * x, ...
                     @(x) complex(x, 1), ...
                     @(x) typecast(x, 'uint8'), @(x) [int8(1), x], @(x) x(x(3)), @(x) histc(x, -6:3), ...
                     @(x) quantile(x, 0.5), @(x) rescale(x), @erf, @cbrt}
        acts_as_real(operation{1}, values, 'ulps', 4);
    end
    assert_error(@() gather(uint8(+gpuArray([1 2i]))), 'gpulab:type:complex');
    assert_error(@() gather(mod(+gpuArray([1 2i]), 2)), 'gpulab:type:complex');
end

function test_the_sign_of_a_zero_imaginary_part_picks_no_branch()
    for operation = {@sqrt, @log, @angle, @(x) x.^0.3, @acos, @acosh, @atanh, @log2}
        acts_as_real(operation{1}, [-4 -4 -0.5 -0.5 3 3], 'norm', 8);
        acts_as_complex(operation{1}, complex([-4 -4 1], [0 -0 1]), 'norm', 8);
    end
end

function test_angles_built_from_other_functions()
    acts_as_real(@(x) atan2(imag(x), real(x)), [-1 -1 2], 'ulps', 2);
    acts_as_real(@asec, [-0.5 0.5 3], 'norm', 8);
    acts_as_real(@(x) imag(acsc(x)), [-0.5 0 0.5 3], 'norm', 8);
end

function test_infinities_and_nan_leave_it_real()
    values = [NaN Inf 0 0.5 -Inf];
    for operation = {@(x) x .* [1 0 Inf NaN 2], @(x) x .* x, @(x) 1 ./ x, @(x) x ./ x, @(x) x / 0, ...
                     @(x) x.^2, ...
                     @(x) x.^4, @sign, @exp, @sin, @tan, @tanh, @atan, @expm1}
        acts_as_real(@(x) operation{1}(x) + 0, values, 'ulps', 8);
        assert(isreal(operation{1}(held_as_complex(values))), func2str(operation{1}));
    end
end

function test_nan_in_a_sum_of_products_leaves_it_real()
    acts_as_real(@(x) max(x * eye(2), [], 1), [NaN 1; -5 2; 3 -4]);
    acts_as_real(@(x) max(conv(x, [1 1])), [NaN 1 -5 2]);
    assert(isreal(gather(conv(held_as_complex([NaN 1]), [1 1]))));
end

function test_inf_in_a_sum_of_products_leaves_it_real()
    values = [Inf 1 -2; -5 2 3; 3 -Inf 4];
    taps = [2 -1; 3 4];
    tall = repmat(values, 2^14, 1);
    pages = cat(3, values, -values');
    by_pages = @(x) cat(3, x(:, :, 1) * x(:, :, 1), x(:, :, 2) * x(:, :, 2));
    either = {@conv2, @convn, @filter2, @kron, @(x, y) x(:, 1:2) * y, @(x, y) y * x(1:2, :), ...
              @(x, y) x(1:2, :)' * y, @(x, y) conv(x(:), y(:)), @(x, y) conv2(y(:), y(:), x), ...
              @(x, y) filter(y(:), 1, x), @(x, y) filter(y(:, 2), y(:, 1), x), ...
              @(x, y) dot(x(1:2, 1:2), y), ...
              @(x, y) x(:, 1:2) * y(:, 1), @(x, y) sparse(x(:, 1:2)) * y, @(x, y) sparse(y) * x(1:2, :), ...
              @(x, y) x(:, 1:2) * sparse(y), @(x, y) sparse(x(:, 1:2)) * y(:, 1)};
    for operation = either
        stays_real(@(x) operation{1}(x, taps), values);
        stays_real(@(y) operation{1}(values, y), taps);
        stays_real(@(x) operation{1}(x, x(2:3, [1 3])), values);
    end
    for operation = {@cumprod, @(x) cumprod(x, 2), @(x) x * x, @(x) x' * x, @(x) x^2, ...
                     @(x) x(1, :) * x(:, 1)}
        stays_real(operation{1}, values);
        stays_real(operation{1}, single(values));
    end
    stays_real(@(x) x * [1; 2; 3], tall);
    stays_real(@(x) x' * abs(x), tall);
    stays_real(@(x) pagemtimes(x, x), pages, by_pages);
end

function stays_real(operation, values, on_host)
    if nargin < 3
        on_host = operation;
    end
    result = operation(held_as_complex(values));
    problem = difference(gather(result), on_host(values), 4, 0);
    assert(isempty(problem), '%s: %s', func2str(operation), problem);
    assert(isreal(result) && ~any(gather(imag(result(:))) ~= 0), func2str(operation));
end

function test_a_late_imaginary_part_keeps_its_product_complex()
    values = ones(20);
    values(end - 1:end, end) = [Inf, 2i];
    result = gather(+gpuArray(values) * ones(20));
    assert(result([1:18, 20], :), repmat([repmat(20, 18, 1); 19 + 2i], 1, 20));
end

function test_products_and_quotients_recover_infinities()
    [z, w] = meshgrid([complex(Inf, Inf), complex(Inf, NaN), complex(0, Inf), 1 + 1i, complex(2, 0)]);
    conform(@(a, b) isinf(a .* b), {z, w});
    conform(@(a, b) isinf(a ./ b), {z, w});
    conform(@(a, b) a ./ b == 0, {z, w});
end

function test_an_orbit_that_overflows_stays_infinite()
    conform(@(c) abs(orbit(c)) > 2, {[1 + 1i, -2 + 2i, 0.1i, 3i]});
end

function z = orbit(c)
    z = c;
    for step = 1:20
        z = z .* z + c;
    end
end

function test_isreal_goes_by_the_values()
    for operation = {@(z) z .* conj(z), @(z) z - 1i * imag(z), @(z) z(2), @(z) z([]), @(z) z * 2, ...
                     @(z) z(1), ...
                     @(z) z, @(z) complex(real(z)), @(z) complex(real(z), 0), ...
                     @(z) double(complex(real(z))), ...
                     @(z) sqrt(complex(abs(z))), @(z) zeros(2, 'like', z), @(z) cast(1, 'like', z), ...
                     @(z) sparse(z) .* conj(z), @sparse}
        expected = operation{1}([1 + 2i, 3]);
        actual = operation{1}(gpuArray([1 + 2i, 3]));
        assert(isequal([isreal(actual), ~iscomplex(actual), isreal(gather(actual))], ...
                       repmat(isreal(expected), 1, 3)), func2str(operation{1}));
    end
    assert(isreal(gpuArray(complex([1 2]))), false);
    assert(isreal(rand(1, 3, 'like', held_as_complex(1))));
end

function test_complex_stays_complex()
    conform(@(x) max(complex(x)), {[1 -5 2]});
    conform(@(x) sort(complex(x, 0)), {[1 -5 2]});
end

function test_the_inverse_of_a_symmetric_spectrum_is_real()
    trips = {@(x) ifft(fft(x)), @(x) ifft(fft(x, [], 2), [], 2), @(x) ifft2(fft2(x) .* fft2(x)), ...
             @(x) ifftn(fftn(x)), @(x) ifft(fft(ifft(fft(x)) * 2)), @(x) ifft2(fft2(ifft2(fft2(x)))), ...
             @(x) ifftn(abs(fftn(x)))};
    for shape = {[4 2], [7 6], [6 5 4], [3 4 2 3], [131 67]}
        values = sample('double', shape{1});
        for trip = trips
            assert(isreal(trip{1}(gpuArray(values))), '%s of %s', func2str(trip{1}), mat2str(shape{1}));
            conform(@(x) max(trip{1}(x)), {values}, 'host', @(x) max(real(trip{1}(x))), 'norm', 256);
        end
    end
    assert(isreal(ifft(fft(gpuArray(single(1:1021))))));
end

function test_the_inverse_of_any_other_spectrum_is_complex()
    for count = [8 20000]
        for place = [1, 2, count / 2 + 1, count]
            spectrum = fft(sample('double', count, 1));
            spectrum(place) = spectrum(place) + 1e-9i;
            assert(~isreal(ifft(+gpuArray(spectrum))));
            nearly_real = zeros(count, 1);
            nearly_real(place) = 1i;
            conform(@(x) fft(+x), {nearly_real}, 'norm', 32);
        end
    end
end

function test_only_isreal_waits()
    y = ifft(fft(gpuArray([1 -5 2 3])));
    before = gpulab.stats();
    results = {max(y), min(y, 0), sort(y), median(y), y < 0, cummax(y), uint8(y), mod(y, 2), sqrt(y), [y, y]};
    gpulab.eval(results{:});
    after = gpulab.stats();
    assert(after.downloaded_bytes, before.downloaded_bytes);
    assert(gather(results{1}), 3, 1e-12);
end

function test_taking_the_real_part_asks_no_question()
    [x, spectrum] = deal(gpuArray(sample('double', 16, 8)), gpuArray(sample('complex double', 16, 8)));
    assert(counted(@() gpulab.eval(real(ifft2(spectrum)))).launches, 2);
    assert(counted(@() gpulab.eval(real(ifft2(fft2(x) .* spectrum)))).launches, 4);
end

function test_isreal_does_not_hide_a_domain_error()
    root = sqrt(gpuArray([4 -1]));
    assert_error(@() isreal(root + 1), 'gpulab:value:needsComplex');
    assert_error(@() iscomplex(root), 'gpulab:value:needsComplex');
    assert(isreal(log(gpuArray([4 1]))));
    pending = gpuArray([4 1]) * 2;
    assert(counted(@() isreal(pending)).launches, 0);
end

function test_a_domain_error_names_its_line()
    restore = enter_new_folder();
    write_file('half_root.m', 'function y = half_root(x)', 'x = x / 2;', 'y = sqrt(x);', 'y = y + 1;', 'end');
    rehash();
    [~, failure] = attempt(@() gather(half_root(gpuArray([4 -1]))), {}, 1);
    assert(~isempty(regexp(failure.message, 'half_root\.m, line 3', 'once')), failure.message);
end

function test_a_kernel_takes_it_as_real_or_as_complex()
    copy = gpulab.kernel(['__global__ void copy(double* y, const double* a, const double2* b) ', ...
                          '{ y[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x].x; }']);
    copy.ThreadBlockSize = 2;
    copy.GridSize = 1;
    x = held_as_complex([1 -5]);
    assert(gather(copy([0 0], x, x)), [2 -10]);
    assert_error(@() gather(copy([0 0], x * 1i, x)), 'gpulab:type:complex');
end

function test_inverse_functions_of_an_infinity()
    for operation = {@asin, @acos, @acosh}
        conform(@(x) real(operation{1}(complex(x))), {[Inf -Inf]}, 'ulps', 2);
        conform(@(x) imag(operation{1}(complex(x))), {[Inf -Inf]});
    end
end
