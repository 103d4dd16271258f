function tests = test_large_pictures()
    % Long lines are drawn in runs, and large pictures in batches. Neither may change what is seen.
    tests = localfunctions();
end

function mask = ink_of(v)
    mask = any(snapshot(v) < 200, 3);
end

function v = long_line(varargin)
    v = plain_view(varargin{:}, 'line', 'YLim', [0 1]);
end

% A canvas of 100 pixels merges runs of 32 segments at the first length, and of 1024 at the second.
function test_one_value_among_many_shows_where_it_is()
    for n = [20001 500001]
        v = long_line(zeros(n, 1));
        for k = [1 33 1024 1025 round(0.6 * n) n]
            y = zeros(n, 1, 'gpuArray');
            y(k) = 1;
            update(v, y);
            ink = ink_of(v);
            assert(mean(find(ink(4, :))) - 0.5, 2 + 96 * (k - 1) / (n - 1), 1);
            assert(all(any(ink(98:99, 3:98), 1)) && nnz(ink(50, :)) <= 3);
        end
    end
end

function test_a_gap_within_a_run_is_not_bridged()
    for gap = [NaN Inf]
        y = [zeros(250100, 1); gap; ones(250000, 1)];
        assert(nnz(ink_of(long_line(y))(5:95, :)), 0);
    end
    y(250101) = 0;
    assert(all(any(ink_of(long_line(y))(5:95, :), 2)));
end

function test_long_lines_look_like_short_ones()
    curves = @(t) {cos(t), [sin(2 * t), 0.5 * sin(3 * t)]};
    pictures = {};
    for n = [2000 50000 1500000]
        data = curves(linspace(0, 2 * pi, n)');
        pictures{end + 1} = double(snapshot(plain_view(data{:})));
    end
    assert(nnz(pictures{1} < 200) > 1000);
    assert(pictures(2:3), pictures([1 1]), 65);   % one of a pixel's four samples
end

function test_a_few_values_far_along_a_line_keep_their_places()
    n = 2^24 + 2^20;
    y = zeros(n, 1, 'uint8', 'gpuArray');
    y(n - 4) = 1;
    ink = ink_of(plain_view(y, 'XLim', [n - 8, n]));
    assert([mean(find(ink(4, :))), mean(find(ink(50, 1:50))), mean(find(ink(50, :)))] - 0.5, [50 44 50], 1);
end

function test_no_segment_or_cell_is_lost_between_batches()
    ink = ink_of(plain_view(repmat(1:8, 2000, 1), 'line', 'Size', [8192 64]));
    lines = sum(diff([false(1, 8192); ink]) > 0);
    assert(unique(lines(170:8020)), 8);
    v = plain_view(ones(256), 'surface', 'Angles', [0 90], 'Size', [1024 1024], 'Colormap', [0 0 0]);
    assert(nnz(snapshot(v)(225:800, 225:800, :)), 0);
end

function test_closing_or_exit_stops_a_picture_between_batches()
    opening = {'v = gpulab.view(zeros(2, 1), ''Visible'', false, ''Size'', [8192 8]);'
               'update(v, NaN(500000, 1));'
               'write_file(''draws''); snapshot(v); rename(''draws'', ''whole'');'
               'write_file(''draws''); write_file(''interrupt-drawing'');'
               'unwind_protect, snapshot(v); unwind_protect_cleanup'};
    for ending = {'close(v); exit();', 'exit();'}
        leave = run_with_stand_in_egl([opening; ending; {'end_unwind_protect'}]); %#ok<NASGU>
        whole = load('whole');
        assert(numel(whole) > 50 && max(whole) < sum(whole) / 50);
        assert(numel(load('draws')) < 5);
        clear leave;
    end
end
