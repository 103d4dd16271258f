function tests = test_axes()
    % Axes, their numbers and labels, and the coordinates that place a picture between them.
    tests = localfunctions();
end

function test_axes_surround_the_image_and_a_bar_shows_the_map()
    v = gpulab.view([0 1; 1 0], 'Visible', false, 'Size', [400 264], 'Colormap', [1 0 0; 0 0 1]);
    rgb = snapshot(v);
    red = coloured(rgb, [255 0 0]);
    assert(red(33:232, 85:284), kron([true false; false true], true(100)) > 0);
    assert(red(33:232, 310), (1:200)' > 100);
    numbers = coloured(rgb, [38 38 38]);
    assert([nnz(numbers(:, 1:76)), nnz(numbers(240:end, :)), nnz(numbers(:, 328:end))] > 20);
end

function test_coordinates_place_an_image()
    x = magic(8);
    [across, down] = meshgrid(0.1:0.1:0.8, 700:-100:0);
    v = plain_view(x, 'Size', [4 4], 'CLim', [0 255], 'XData', [0.1 0.8], 'YData', down(:, 1));
    assert([v.XData; v.YData; v.XLim; v.YLim], [0.1 0.8; 700 0; 0.05 0.85; -50 750], 1e-12);
    set(v, 'XLim', [0.45 0.85], 'YLim', [-50 350]);
    assert(greys(snapshot(v)), x(8:-1:5, 5:8));
    set(v, 'YDir', 'normal', 'XData', [], 'YData', []);
    for grid = {{gpuArray(across), down}, {across(1, :), gpuArray(down(:, 1))}, {[0.1 0.8], [700 0]}}
        update(v, grid{1}{:}, gpuArray(x));
        assert(greys(snapshot(v)), x(5:8, 5:8));
    end
    assert_error(@() update(v, (1:8).^2, 1:8, x), 'gpulab:view:badData', 'evenly spaced', 'surface');
    assert_error(@() update(v, across + down, down, x), 'gpulab:view:badData', 'evenly spaced');
    assert_error(@() update(v, 1:7, 1:8, x), 'gpulab:view:badData', 'each column', '1x7');
    assert_error(@() plain_view(1:8, 1:8, x, 'line'), 'gpulab:view:badData', 'X, Y, Z');
    for bad = {{'XData', [1 1]}, {'YData', [1 2 4]}, {'XData', [0 Inf]}, {'XData', 3}, {'XLabel', 3}, ...
               {'YDir', 'up'}, {'Aspect', 1}, {'Scale', 1.5}}
        assert_error(@() set(v, bad{1}{:}), 'gpulab:view:badProperty', bad{1}{1});
    end
end

function test_coordinates_place_a_line_and_a_surface()
    y = [0 3 1 4 2];
    assert(double(snapshot(plain_view(y, 'XData', [9 5], 'XLim', [4 8]))), ...
           double(snapshot(plain_view(9:-1:5, y, 'XLim', [4 8]))), 64);
    % From above, the step between the second and third column lies three quarters of the way across.
    v = plain_view([0 2.9 3.1 4], [10 20], [0 0 1 1; 0 0 1 1], 'surface', 'Colormap', [0 0 1; 1 0 0], ...
                   'Angles', [0 90]);
    assert([v.XLim, v.YLim], [0 4 10 20]);
    [~, column] = centre_of(coloured(snapshot(v), [255 0 0]));
    assert(column, 21.5 + 57 * 7 / 8, 1);
end

function test_ticks_follow_the_coordinates_and_labels_have_room()
    options = {'Visible', false, 'Size', [420 300], 'Colormap', [1 0 0], 'CLim', [0 1]};
    v = gpulab.view([0.25 0.75], [250 750], ones(2), options{:});
    rgb = snapshot(v);
    assert(nnz(coloured(rgb(:, 1:310, :), [255 0 0])), 220 * 236);
    assert(find(coloured(rgb(271, 85:310, :), [38 38 38])), 1 + [0 110 219]);  % at 0, 0.5 and 1
    microseconds = ['Time (', char([194 181]), 's)'];
    set(v, 'XLabel', microseconds, 'YLabel', 'Hz', 'CLabel', 'dB', 'Title', [char([195 133]), 'ngstrom']);
    assert(v.XLabel, microseconds);
    ink = coloured(snapshot(v), [38 38 38]);
    set(v, 'XLabel', ' ', 'YLabel', ' ', 'CLabel', ' ', 'Title', ' ');
    ink = ink & ~coloured(snapshot(v), [38 38 38]);
    places = {ink(270:end, :), ink(120:160, 1:70), ink(120:160, 340:end), ink(1:30, :)};
    assert(cellfun(@nnz, places) > 15);
    assert(sum(cellfun(@nnz, places)), nnz(ink));
    set(v, 'Scale', 2, 'Size', [840 600]);
    assert(nnz(coloured(snapshot(v)(:, 1:580, :), [255 0 0])), 4 * 180 * 216);
    update(v, [1 2], [1 2], ones(2));
    set(v, 'Aspect', 'equal');
    assert(nnz(coloured(snapshot(v)(:, 1:580, :), [255 0 0])), 360^2);
end
