function tests = test_view_examples()
    addpath(fullfile(getenv('GPULAB_TEST_ROOT'), 'examples', 'view'));
    unsetenv('DISPLAY');
    unsetenv('WAYLAND_DISPLAY');
    warning('off', 'gpulab:view:noWindow');
    % The examples that use views.
    tests = localfunctions();
end

function test_the_wave_passes_the_slits_symmetrically()
    v = live_wave(96, 150);
    set(v, 'Axes', false, 'Size', [192 96], 'Colormap', gray(256));
    u = greys(snapshot(v)) - 127.5;
    assert(u, flipud(u), 1);
    assert(max(max(abs(u(:, 45:70)))) > 10 && max(max(abs(u(:, 120:end)))) < 1);
end

function test_the_spectrum_peaks_at_the_lattice()
    v = fft_slice(96);
    set(v, 'Axes', false, 'Size', [96 96], 'Colormap', gray(256));
    levels = greys(snapshot(v));
    assert(levels(49, 49), 255);
    row = levels(49, :);
    assert(row([37 61]) > max(row([36 60]), row([38 62])));
end

function test_the_call_stands_out_once_the_hum_is_filtered()
    v = filtered_spectrogram('spectrogram.png');
    assert(size(imread('spectrogram.png')), [fliplr(v.Size), 3]);
    assert([v.XData, v.YData], [0 4 0 4000], 0.05);
    set(v, 'Axes', false, 'Size', [40 400], 'Colormap', gray(256));
    levels = flipud(greys(snapshot(v)));
    [~, loudest] = max(levels(:, 20));
    assert(10 * loudest, 900, 60);
    assert(max(levels(1:10, 20)) < 50);
end
