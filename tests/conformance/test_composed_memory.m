function tests = test_composed_memory()
    % The methods for signals and statistics keep within the manual's bound on memory.
    limit_the_device();
    warning('off', 'gpulab:kmeans:notConverged');
    tests = localfunctions();
end

% Each form gives OUTPUTS results.
function check(outputs, forms, x)
    input = gpuArray(x);
    problems = {};
    for form = forms
        results = cell(1, outputs);
        before = gpulab.stats('reset_peak');
        [results{:}] = form{1}(input);
        results = results(cellfun(@isgpuarray, results));
        gpulab.eval(results{:});
        wait(gpuDevice());
        after = gpulab.stats();
        peak = after.peak_bytes - before.bytes_in_use;
        made = sum(cellfun(@(y) sizeof(gather(y)), results));
        ratio = (peak - made) / (sizeof(x) + made);
        if ratio > 4
            problems{end + 1} = sprintf('%s of %s: a workspace of %.1f times', ...
                                        func2str(form{1}), mat2str(size(x)), ratio);
        end
    end
    fail_cases(problems);
end

function x = noise(width)
    x = reshape(sin((1:large_side()^2).^2 / 7), [], width);
end

function test_filters_and_rates()
    check(1, {@(x) filtfilt([1 2 1], [2 -0.5 0.25], x), ...
              @(x) sosfilt([1 2 1 2 -0.5 0.25; 1 0 1 1 0 0.5], x), ...
              @(x) fftfilt([1 0.5 2], x), @(x) resample(x, 3, 2), @(x) upfirdn(x, 1:7, 1, 50), ...
              @(x) decimate(x, 8), @(x) decimate(x, 8, 'fir'), @(x) upsample(x, 2), @(x) downsample(x, 9), ...
              @(x) detrend(x, 3), @(x) sinc(x) + pow2db(db2pow(x)) + mag2db(db2mag(x))}, noise(1));
end

function test_transforms_and_spectra()
    check(1, {@dct, @idct, @hilbert, @(x) interpft(x, 100), @periodogram, @pwelch, @(x) pwelch(x, 64, 60), ...
              @(x) pwelch(x, 100, 90, 100), @spectrogram, @(x) spectrogram(x, 640, 600, [1 2 3]), ...
              @(x) stft(x, 'OverlapLength', 64)}, noise(1));
    check(1, {@dct2, @idct2, @(x) istft(x), @(x) xcorr2(x, magic(3))}, reshape(noise(1), 128, []));
end

function test_correlations()
    check(1, {@xcorr, @(x) xcorr(x, 10), @(x) xcorr(x, x, 10, 'normalized'), @(x) xcorr(x, numel(x) / 8), ...
              @(x) xcorr(x, numel(x) / 2)}, noise(1));
    check(1, {@(x) xcorr(x, 10)}, noise(4));
end

function test_peaks()
    x = noise(1) + 2 * mod((1:large_side()^2)', 2);
    check(4, {@findpeaks, @(x) findpeaks(x, 'MinPeakProminence', 9), ...
              @(x) findpeaks(x, 8, 'Threshold', 0.1, 'SortStr', 'descend', 'NPeaks', 1)}, x);
end

function test_summaries_and_windows()
    check(1, {@zscore, @skewness, @kurtosis, @iqr, @mad, @(x) mad(x, 1), @range, @(x) trimmean(x, 10), ...
              @nanmean, @nanstd, @nanmedian, @nansum, @nanmax, @nanmin, ...
              @(x) norminv(normcdf(x)) + normpdf(x), ...
              @(x) movsum(x, 101), @(x) movmax(x, 101), @(x) movmin(x, 3), ...
              @(x) movstd(x, 101), @(x) movvar(x, 3), @(x) randsample(x, 10), ...
              @(x) histcounts2(x, x)}, noise(1));
end

function test_distances_and_clusters()
    for x = {noise(2), noise(64)}
        check(2, {@(x) knnsearch(x, x(1:20, :)), @(x) knnsearch(x, x(1:20, :), 'K', 3), ...
                  @(x) knnsearch(x(1:20, :), x, 'Distance', 'cosine'), ...
                  @(x) pdist2(x, x(1:20, :), 'cityblock', 'Largest', 2), ...
                  @(x) kmeans(x, 12, 'MaxIter', 2), ...
                  @(x) kmeans(x, 12, 'MaxIter', 2, 'Distance', 'cosine'), ...
                  @(x) kmeans(x, 3, 'MaxIter', 2, 'Distance', 'cityblock'), @pca}, x{1});
    end
    check(1, {@pdist, @(x) pdist2(x, x)}, noise(large_side() / 2)(:, 1:2));
end

function test_prime_lengths_and_wide_windows()
    x = noise(1);
    x = x(1:max(primes(numel(x) / 4)));
    n = numel(x);
    check(1, {@dct, @(x) interpft(x, 100), @(x) movvar(x, n - 2)}, x);
    g = gpuArray(x);
    assert(gather(interpft(g, 100)), interpft(x, 100), 1e-10);
    assert(gather(dct(g))(8), sqrt(2 / n) * cos(7 * pi * (0.5:n) / n) * x, 1e-10);
    spreads = gather(movvar(g, [n - 8, 4]));
    at = [1:9, n - 8:n]';
    assert(spreads(at), arrayfun(@(k) var(x(max(k - n + 8, 1):min(k + 4, n))), at), 1e-12);
end

function test_pieces_give_what_the_whole_would()
    x = noise(1);
    y = cos(1:numel(x) - 999)';
    padded = [zeros(3, 1); x; zeros(3, 1)];
    expected = arrayfun(@(lag) padded(lag + (1:numel(y)))' * y, (0:6)');
    assert(gather(xcorr(gpuArray(x), y, 3)), expected, 1e-7);
    [~, ~, ~, p] = spectrogram(gpuArray(x), 64, 32, 64);
    assert_close(pwelch(gpuArray(x), 64, 32, 64), mean(p, 2), 64);
    middle = numel(x) / 2 + (-9:9)';
    spread = gather(movstd(gpuArray(x), 101));
    assert(spread(middle), std(x(middle + (-50:50)), 0, 2), 1e-13);
    points = noise(64);
    assert(gather(knnsearch(gpuArray(points), points(1:150, :))), (1:150)');
end
