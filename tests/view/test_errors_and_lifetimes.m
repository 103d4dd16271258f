function tests = test_errors_and_lifetimes()
    % What a view refuses, what it holds, and what it outlives.
    tests = localfunctions();
end

function test_bad_data_is_refused_and_the_picture_stays()
    v = plain_view([0 255; 9 8], 'Size', [2 2]);
    assert_error(@() update(v, {1}), 'gpulab:view:badData', 'cell');
    assert_error(@() update(v, 'text'), 'gpulab:view:badData');
    assert_error(@() update(v, gpuArray(speye(2))), 'gpulab:view:badData', 'full', 'sparse');
    assert_error(@() gpulab.view(speye(2)), 'gpulab:view:badData', 'full', 'sparse');
    assert_error(@() update(v, ones(2, 2, 2)), 'gpulab:view:badData', 'MxNx3', '2x2x2');
    assert_error(@() update(v), 'gpulab:view:badData');
    assert_error(@() update(v, zeros(12000, 'uint8', 'gpuArray')), 'gpulab:view:tooLarge', '134217728');
    assert_error(@() update(v, sqrt(gpuArray([1 -1; 2 3]))), 'gpulab:value:needsComplex');
    assert(greys(snapshot(v)), [0 255; 9 8]);
    assert_error(@() gpulab.view(), 'gpulab:view:badData');
    assert_error(@() gpulab.view(1:3, 1:4), 'gpulab:view:badData', '1x3', '1x4');
    assert_error(@() gpulab.view(ones(5, 4), 'points'), 'gpulab:view:badData', '2 or 3 columns');
    assert_error(@() gpulab.view(1:3, 'surface'), 'gpulab:view:badData', '2x2');
    assert_error(@() gpulab.view(ones(2, 2, 2, 2)), 'gpulab:view:badData', 'three dimensions');
end

function test_a_refused_property_changes_nothing()
    v = plain_view(ones(2, 2, 4));
    before = get(v);
    for bad = {{'CLim', [1 1]}, {'XLim', [0 Inf]}, {'Size', [0 5]}, {'Size', [2.5 5]}, ...
               {'Size', [1e5 1e5]}, {'Zoom', NaN}, {'SliceDimension', 4}, {'Colormap', 'exit'}, ...
               {'Colormap', [2 0 0]}, {'Colormap', {}}, {'Axes', 'maybe'}, {'Kind', 'line'}, {'Pan'}, ...
               {'Slice', 5}, {'Title', 3}, {3, 4}, {'CLim', sparse([0 1])}}
        assert_error(@() set(v, 'PointSize', 9, bad{1}{:}), 'gpulab:view:badProperty');
    end
    assert(get(v), before);
    assert_error(@() get(v, 'Colour'), 'gpulab:view:badProperty', 'Colormap');
    assert_error(@() get(v, {'Zoom', 'Pan'}), 'gpulab:view:badProperty');
    assert_error(@() gpulab.view(1, 'picture'), 'gpulab:view:badProperty', 'surface');
    assert_error(@() gpulab.view(ones(2, 2, 4), 'Slice', 5), 'gpulab:view:badProperty', 'has 4');
end

function test_a_loop_draws_nothing_compiles_nothing_and_holds_one_frame()
    x = gpuArray(magic(64));
    start = gpulab.stats().bytes_in_use;
    v = plain_view(x);
    update(v, x + 2);
    change = counted(@() arrayfun(@(k) update(v, x + k), 3:100));
    assert([change.kernels, change.bytes_in_use, get(v, 'FramesDrawn')], [0 0 1]);
    assert(get(v, 'CLim'), [1 4096] + 100);
    assert(gpulab.stats().bytes_in_use - start, 4 * (4096 + 1));
    clear v;
    assert(gpulab.stats().bytes_in_use, start);
end

function test_the_picture_is_of_the_array_as_it_was()
    x = gpuArray([0 255; 9 8]);
    v = plain_view(ones(2), 'Size', [2 2]);
    update(v, x);
    x(:) = 0;
    gpulab.eval(x);
    reset(gpuDevice());
    assert(greys(snapshot(v)), [0 255; 9 8]);
    assert_error(@() update(v, x), 'gpulab:array:reset');
end

function test_a_view_outlives_a_reset_by_foreign_code()
    write_file('wipe.cu', '#include "mex.h"', ...
               'void mexFunction(int, mxArray**, int, const mxArray**) { cudaDeviceReset(); }');
    evalc('mexcuda wipe.cu');
    v = plain_view(magic(8), 'Size', [8 8], 'CLim', [0 255]);
    for k = 1:2
        update(v, magic(8) + k);
        wipe();
        assert(greys(snapshot(v)), magic(8) + k);
    end
end

function test_a_closed_view_ignores_changes()
    v = plain_view(magic(3));
    waitfor(v);
    close(v);
    close(v);
    update(v, magic(3));
    set(v, 'Zoom', 2);
    assert(~isopen(v));
    assert(strtrim(evalc('disp(v)')), 'closed gpulab.view');
    assert_error(@() snapshot(v), 'gpulab:view:closed');
end

function test_views_are_limited_and_close_all_frees_them()
    start = gpulab.stats().bytes_in_use;
    views = arrayfun(@(k) plain_view([0 k; 255 0], 'Size', [2 2]), 1:32, 'UniformOutput', false);
    assert_error(@() plain_view(1), 'gpulab:view:tooMany', '32');
    assert(greys(snapshot(views{7})), [0 7; 255 0]);
    gpulab.view.close_all();
    assert(~isopen(views{32}) && gpulab.stats().bytes_in_use == start);
end

function test_with_no_display_it_says_so_and_draws_off_screen()
    output = run_in_octave({'v = gpulab.view(magic(3), ''Size'', [30 20]);'
                            'fprintf(''%d '', get(v, ''Visible''), size(snapshot(v)));'}, ...
                           '-u DISPLAY -u WAYLAND_DISPLAY');
    assert(~isempty(regexp(output, 'drawing off screen.*0 20 30 3', 'once')), output);
end

function test_with_no_driver_it_says_what_to_install()
    output = run_in_octave({'opening = @() gpulab.view(1, ''Visible'', false);'
                            'assert_error(opening, ''gpulab:view:openGl'', ''Mesa'');'
                            'disp(gpulab.stats().bytes_in_use)'}, ...
                           '-u DISPLAY -u WAYLAND_DISPLAY __EGL_VENDOR_LIBRARY_FILENAMES=/none');
    assert(strtrim(output), '0');
end

function test_a_forked_process_is_refused_and_ends()
    output = run_in_octave({'v = gpulab.view(magic(3), ''Visible'', false, ''Size'', [9 9]);'
                            'child = fork();'
                            'if child == 0'
                            '    assert_error(@() snapshot(v), ''gpulab:view:forked'');'
                            '    fprintf(''refused, '');'
                            '    exit(3);'
                            'else'
                            '    [~, status] = waitpid(child);'
                            '    fprintf(''%d %d'', WEXITSTATUS(status), numel(snapshot(v)));'
                            'end'}, 'GPULAB_DEVICE=cpu');
    assert(output, 'refused, 3 243');
end

function test_through_the_gateway()
    run_in_octave({'v = gpulab.view(magic(2), ''Visible'', ''off'', ''Axes'', ''off'', ''Size'', [2 2]);'
                   'set(v, ''Colormap'', ''gray'');'
                   'update(v, gpuArray([0 255; 9 8]));'
                   'assert(snapshot(v), uint8(repmat([0 255; 9 8], 1, 1, 3)));'
                   'assert(get(v, ''CLim''), [0 255]);'}, '', 'mex');
end

function test_properties_and_methods_follow_a_dot()
    held.v = plain_view([10 20], 'image', 'Size', [2 1]);
    v = held.v;
    v.CLim = [0 1];
    held.v.CLim(2) = 255;
    v.update([5 6]);
    held.v.update([30 40]);
    held.cells = {v};
    held.cells{1}.set('Zoom', 1);
    assert({v.Kind, v.CLim, v.Size(end), greys(v.snapshot())}, {'image', [0 255], 1, [30 40]});
    assert_error(@() v.Colour, 'gpulab:view:badProperty', 'Colormap');
    assert_error(@() subsasgn(v, substruct('.', 'Kind'), 'line'), 'gpulab:view:badProperty', 'Kind');
    v.close();
    v.Zoom = 2;
    v.Pan(1) = 2;
    assert(~v.isopen());
end

function test_views_in_an_array_are_used_one_by_one_and_closed_together()
    views(1) = plain_view(1:3);
    views(2) = plain_view(1:4);
    views(2).Zoom = 2;
    views(1).update(1:9);
    assert({views(1).Zoom, views(2).Zoom, views(1).XLim, views(2).XLim(2)}, {1, 2, [1 9], 4});
    assert_error(@() update(views, 5), 'gpulab:view:several');
    assert_error(@() set(views, 'Zoom', 3), 'gpulab:view:several');
    close(views);
    assert(~isopen(views(1)) && ~isopen(views(2)));
end

function test_a_workspace_with_a_view_can_be_saved()
    v = plain_view(magic(3));
    work = 7;
    for format = {'-text', '-binary', '-hdf5', '-v7'}
        assert(~isempty(strfind(evalc('save(format{1}, ''saved'', ''v'', ''work'')'), 'hold, in v')));
        assert(load('saved'), struct('v', [], 'work', work));
    end
    assert(isopen(v));
end
