function tests = test_pictures()
    % Each kind of picture, drawn with no window and compared with where its pixels belong.
    tests = localfunctions();
end

function test_complex_values_show_their_magnitude_unless_they_act_as_real()
    z = gpuArray([3 + 4i, -1; 2, 0]);
    assert(get(plain_view(+z), 'CLim'), [0 5]);
    assert(get(plain_view(z - 1i * imag(z)), 'CLim'), [-1 3]);
end

function test_an_image_has_its_first_row_on_top()
    v = plain_view(gpuArray(ramp()), 'Size', [15 8]);
    assert(greys(snapshot(v)), kron(ramp(), ones(2, 3)));
    assert({get(v, 'Kind'), get(v, 'CLim')}, {'image', [0 255]});
end

function test_every_class_and_scale_gives_the_same_picture()
    v = plain_view(ramp(), 'Size', [5 4]);
    for x = {single(ramp()), int16(ramp() - 99), 1e12 + ramp(), 1e-300 * ramp(), 1e306 * (ramp() - 128), ...
             ramp() * (0.6 + 0.8i)}
        update(v, gpuArray(x{1}));
        assert(greys(snapshot(v)), ramp());
    end
    update(v, gpuArray(ramp() > 50));
    assert(greys(snapshot(v)), 255 * (ramp() > 50));
end

function test_limits_ignore_what_is_not_finite()
    v = plain_view([0 NaN Inf; -Inf 255 100], 'Size', [3 2], 'Colormap', gray(256) * 0.2);
    assert(greys(snapshot(v)), [0 255 51; 0 51 20]);
    update(v, NaN(2, 3));
    assert(greys(snapshot(v)), repmat(255, 2, 3));
    update(v, repmat(7, 2, 3));
    assert(get(v, 'CLim'), [6 8]);
end

function test_fixed_limits_hold_beside_an_outlier()
    v = plain_view([-1e30 10; 200 1e300], 'Size', [2 2], 'CLim', [0 255]);
    assert(greys(snapshot(v)), [0 10; 200 255]);
    set(v, 'CLim', [0 510]);
    assert(greys(snapshot(v)), [0 5; 100 255]);
end

function test_colour_maps_and_true_colour()
    v = plain_view([1 2 3], 'image', 'Size', [3 1], 'Colormap', eye(3));
    assert(squeeze(snapshot(v)), uint8(255 * eye(3)));
    set(v, 'Colormap', 'hot');
    assert(get(v, 'Colormap'), hot(256), 1e-7);
    rgb = uint8(cat(3, ramp(), 255 - ramp(), flipud(ramp())));
    set(v, 'Size', [5 4]);
    for x = {rgb, double(rgb) / 255}
        update(v, x{1});
        assert(snapshot(v), rgb);
    end
end

function test_an_array_that_travels_in_several_pieces()
    x = repmat(uint8(1:5)', 1, 2^20);
    x(:, end - 1:end) = reshape(11:20, 5, 2);
    v = plain_view(x, 'Size', [3 5], 'CLim', [0 255], 'XLim', 2^20 + [-2.5 0.5]);
    assert(greys(snapshot(v)), double(x(:, end - 2:end)));
end

function test_no_value_is_lost_where_pieces_meet()
    piece = 17 * 2^18;
    for columns = piece / 4 + [0 2]
        x = zeros(4, columns, 'uint8');
        x(:, end - 3:end) = reshape(1:16, 4, 4);
        v = plain_view(x, 'Size', [4 4], 'CLim', [0 255], 'XLim', columns + [-3.5 0.5]);
        assert(greys(snapshot(v)), reshape(1:16, 4, 4));
    end
end

function test_a_reduced_image_is_averaged()
    stripes = repmat([0 200], 64, 32);
    assert(greys(snapshot(plain_view(stripes, 'Size', [16 16], 'CLim', [0 255]))), repmat(100, 16, 16));
end

function test_zoom_pan_and_axis_limits_pick_cells()
    x = magic(8);
    v = plain_view(x, 'Size', [4 4], 'CLim', [0 255], 'Zoom', 2);
    assert(greys(snapshot(v)), x(3:6, 3:6));
    set(v, 'Pan', [0.5 0.25]);
    assert(greys(snapshot(v)), x(4:7, 1:4));
    set(v, 'Zoom', 1, 'Pan', [0 0], 'XLim', [4.5 8.5], 'YLim', [0.5 4.5]);
    assert(greys(snapshot(v)), x(1:4, 5:8));
end

function test_slices_along_each_dimension()
    x = reshape(1:120, 4, 5, 6);
    v = plain_view(gpuArray(x), 'Size', [5 4], 'CLim', [0 255]);
    assert(greys(snapshot(v)), x(:, :, 4));
    set(v, 'SliceDimension', 2, 'Slice', 5, 'Size', [6 4]);
    assert(greys(snapshot(v)), squeeze(x(:, 5, :)));
    set(v, 'SliceDimension', 1, 'Slice', 3, 'Size', [6 5]);
    assert(greys(snapshot(v)), squeeze(x(3, :, :)));
    update(v, x(1:2, :, :));
    assert(greys(snapshot(v)), squeeze(x(2, :, :)));
end

% A plot's limits lie 2% inside its edges.
function test_lines_pass_through_their_values_and_break_at_nan()
    y = [0 0 0 0 0; 4 4 NaN 4 4]' + 3;
    v = plain_view(gpuArray(y), 'line', 'YLim', [0 10], 'Size', [200 200]);
    rgb = snapshot(v);
    [row, column] = centre_of(coloured(rgb, [0 114 178]));
    assert([row, column], [4 + 192 * 0.7, 100], 1);
    second = coloured(rgb, [213 94 0]);
    assert(centre_of(second), 4 + 192 * 0.3, 1);
    assert(any(second(:, [10 50 56 100 144 150 190])), logical([1 1 0 0 0 1 1]));

    update(v, [1 2 11], [0 10 10]);
    ink = any(snapshot(v) < 200, 3);
    assert(centre_of(ink(:, 14)), 100, 6);
    assert(centre_of(ink(:, 30:190)), 4, 1);
end

function test_points_have_their_places_and_colours()
    v = plain_view(gpuArray([0 0; 10 5; 2 20; NaN 1]), [1 2 3 1], 'points', ...
                   'Colormap', eye(3), 'PointSize', 4);
    rgb = snapshot(v);
    expected = [98 2; 74 98; 2 21.2];
    for k = 1:3
        [row, column] = centre_of(coloured(rgb, 255 * ((1:3) == k)));
        assert([row, column], expected(k, :), 1);
    end
end

function test_the_nearer_point_hides_the_farther()
    v = plain_view([0 -1 0; 0 1 0], [1 2], 'points', ...
                   'Colormap', [1 0 0; 0 0 1], 'PointSize', 9, 'Angles', [0 0]);
    assert(squeeze(snapshot(v)(50, 50, :))', uint8([255 0 0]));
    set(v, 'Angles', [180 0]);
    assert(squeeze(snapshot(v)(50, 50, :))', uint8([0 0 255]));
end

% The box of a solid picture takes 57% of the canvas.
function test_a_surface_from_above_and_from_the_side()
    z = [1 1 0 0 0 0; 1 1 0 0 0 0; zeros(3, 6); 0 0 0 0 0 NaN];
    v = plain_view(gpuArray(z), 'surface', 'Colormap', [0 0 1; 1 0 0], 'Angles', [0 90]);
    rgb = snapshot(v);
    assert({rgb(73, 27, :)(:)', rgb(27, 27, :)(:)', rgb(27, 73, :)(:)'}, ...
           {uint8([255 0 0]), uint8([0 0 255]), uint8([255 255 255])});
    set(v, 'Angles', [0 0]);
    ink = any(snapshot(v) < 200, 3);
    assert([find(ink(:, 27), 1), find(ink(:, 27), 1, 'last'), nnz(ink(:, 50:end))], [22 79 0], 1);
end

function test_empty_arrays_leave_a_blank_plot()
    for kind = {'image', 'volume', 'line', 'points'}
        v = plain_view(magic(3), kind{1});
        update(v, zeros(0, 3));
        assert(greys(snapshot(v)), repmat(255, 100, 100));
    end
end

function test_extreme_settings_still_draw()
    for kind = {'image', 'line', 'points', 'surface'}
        v = plain_view(magic(3), kind{1}, 'Axes', true);
        for setting = {{'Size', [1 1]}, {'Size', [300 200], 'Zoom', 65536}, {'XLim', [-realmax realmax]}, ...
                       {'YLim', [1, 1 + 4 * eps], 'ZLim', [0 1e-320], 'CLim', [1e300 1e301]}, ...
                       {'Zoom', 1 / 16}}
            set(v, setting{1}{:});
            assert(size(snapshot(v)), [fliplr(get(v, 'Size')), 3]);
        end
    end
end

function test_on_a_gpu_the_data_stays_on_the_card()
    skip_without_gpu();
    v = plain_view(ramp(), 'Size', [512 512], 'CLim', [0 255]);
    x = randi([0 255], 512, 'gpuArray');
    change = counted(@() update(v, x));
    assert(greys(snapshot(v)), gather(x));
    assert(get(v, 'Interop') && change.downloaded_bytes == 0, 'no interop with %s', get(v, 'Renderer'));
end
