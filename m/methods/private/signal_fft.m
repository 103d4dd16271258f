function z = signal_fft(x, data_count)
    % SIGNAL_FFT  FFT(X, [], 1), for a function whose inputs and outputs have DATA_COUNT elements.
    %   For a length with a large prime factor, cuFFT's workspace is several times the signal. So a long one
    %   goes by Bluestein's convolution with a chirp, from each block of samples to each block of bins.
    n = size(x, 1);
    if n < 2^12 || piece_length(n, 8 * size(x, 2), x) == n || max(factor(n)) <= 127
        z = fft(x, [], 1);
        return
    end
    block = ceil(n / ceil(8 * numel(x) / min(data_count, 2 * numel(x))));
    points = signal_fast_length(2 * block - 1);
    chirp = @(first, count) chirp_at(first + signal_ramp(count), n, underlyingType(x));
    z = complex(zeros(size(x), 'like', real(x)));
    for bin = 0:block:n - 1
        bins = min(block, n - bin);
        for first = 0:block:n - 1
            count = min(block, n - first);
            part = fft(x(first + 1:first + count, :) .* chirp(first, count), points, 1);
            gpulab.eval(part);
            part = part .* fft(conj(chirp(bin - first - block + 1, points)));
            gpulab.eval(part);
            part = ifft(part, [], 1);
            z(bin + 1:bin + bins, :) = z(bin + 1:bin + bins, :) + ...
                chirp(bin, bins) .* part(block:block + bins - 1, :);
            part = []; %#ok<NASGU> its memory is wanted
            gpulab.eval(z);
        end
    end
end

% Whole turns are taken out exactly.
function w = chirp_at(k, n, type)
    angle = double(mod(int64(k) .* int64(k), int64(2 * n))) * (-pi / n);
    w = cast(complex(cos(angle), sin(angle)), type);
end
