function y = signal_cosine_transform(name, x, given)
    % SIGNAL_COSINE_TRANSFORM  The function NAME, dct or idct, of X with the further arguments GIVEN.
    [values, words] = signal_arguments(given, 2);
    settings = named_options(struct('Type', 2), words);
    kind = whole_count(settings.Type, 1, 'the type');
    if kind > 4
        error('gpulab:call:badArgument', 'the type must be from 1 to 4, got %d', kind);
    elseif kind == 1 || kind == 4
        decline('the types 1 and 4');
    elseif ~ismatrix(x) && isempty(values{2}) && octave_has(name)
        decline('an N-D array with no dimension');
    end
    [x, restore] = signal_lines(signal_values(x), values{2});
    if ~isempty(values{1})
        count = whole_count(values{1}, 1, 'the length');
        if isscalar(given) && count < size(x, 1) && strcmp(name, 'dct') && cuts_the_middle()
            [x, is_done] = cut_as_the_package(x, count);
            if is_done
                y = restore(x);
                return
            end
        end
        x = signal_padded(x, 0, count - size(x, 1));
    end
    transform = @backward;
    if (kind == 2) == strcmp(name, 'dct')
        transform = @forward;
    end
    if isempty(x)
        y = restore(x);
    elseif isreal(x)
        y = restore(transform(x));
    else
        y = restore(transform(real(x)) + 1i * transform(imag(x)));
    end
end

% Whether the host's dct, given a shorter length, fails to drop the last samples, as signal 1.4.3 does.
function yes = cuts_the_middle()
    yes = octave_has('dct') && dct([0; 1], 1) ~= 0;
end

% That package drops the rows from END - COUNT + 1 to COUNT, if any. Where it then fails, X stays as it was.
function [x, is_done] = cut_as_the_package(x, count)
    total = size(x, 1);
    left = x;
    if total - count < count
        left = x([1:total - count, count + 1:total], :);
    end
    kept = size(left, 1);
    is_done = false;
    if isreal(x) && mod(count, 2) == 0
        if kept >= count
            x = left;
        end
    elseif 2 * kept >= count
        spectrum = fft([left; flipud(left)], [], 1);
        spectrum = twiddles(spectrum(1:count, :)) .* spectrum(1:count, :) / 2;
        if isreal(x)
            spectrum = real(spectrum);
        end
        [x, is_done] = deal(spectrum, true);
    end
end

% Makhoul's way: one FFT of the even samples followed by the odd ones in reverse.
function y = forward(x)
    n = size(x, 1);
    y = real(twiddles(x) .* signal_fft([x(1:2:n, :); x(n - mod(n, 2):-2:2, :)], 2 * numel(x)));
end

% The transform is orthogonal, so its inverse is its transpose.
function x = backward(y)
    n = size(y, 1);
    k = signal_ramp(n);
    x = real(signal_fft(twiddles(y) .* y, 2 * numel(y)));
    x = x(k / 2 + mod(k, 2) .* (n - k - 0.5) + 1, :);
end

function w = twiddles(x)
    n = size(x, 1);
    k = signal_ramp(n);
    turn = cast(k * (-pi / (2 * n)), underlyingType(x));
    w = sqrt(cast((1 + (k > 0)) / n, underlyingType(x))) .* complex(cos(turn), sin(turn));
end
