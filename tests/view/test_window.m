function tests = test_window()
    % Real windows on an X server, with real events and the screen's own pixels.
    tests = localfunctions();
end

function v = window_on(varargin)
    v = plain_view(varargin{:}, 'Visible', true, 'CLim', [0 255], 'Size', [160 160], 'Title', 'study 1');
    assert(get(v, 'Visible'));
end

function id = window_id()
    id = xdotool('search --onlyvisible --name "study 1"');
end

function expect_cells(screen, cells)
    expected = repmat(uint8(kron(cells, ones(160 / rows(cells), 160 / columns(cells)))), 1, 1, 3);
    eventually(@() isequal(screen.pixels(160, 160), expected));
end

function test_the_last_update_reaches_the_screen_by_itself()
    screen = start_display();
    v = window_on(gpuArray(magic(8)));
    expect_cells(screen, magic(8));
    for k = 1:100
        update(v, gpuArray(magic(8)) + k);
    end
    expect_cells(screen, magic(8) + 100);
    xdotool(sprintf('windowunmap --sync %s windowmap --sync %s', window_id(), window_id()));
    expect_cells(screen, magic(8) + 100);
    assert(snapshot(v), screen.pixels(160, 160));
    close(v);
    expect_cells(screen, 0);
end

function test_updates_do_not_wait_for_a_frozen_screen()
    screen = start_display();
    v = window_on(magic(8));
    kill(screen.group, SIG().STOP);
    for k = 1:50
        update(v, magic(8) + k);
    end
    kill(screen.group, SIG().CONT);
    expect_cells(screen, magic(8) + 50);
    close(v);
end

function test_ctrl_c_ends_the_wait_for_a_frozen_screen()
    screen = start_display();
    % The shell lingers, since Octave 7 can hang if a SIGCHLD comes while it handles its first signal.
    press = 'sleep 0.3; kill -INT %d; exec sleep 5 >/dev/null 2>&1';
    code = {'v = gpulab.view(magic(8), ''Size'', [64 64]); assert(v.Visible);'
            sprintf('kill(%d, SIG().STOP);', screen.group)
            'unwind_protect'
            ['    system(sprintf(''' press ''', getpid()), false, ''async'');']
            '    while true, snapshot(v); end'
            'unwind_protect_cleanup'
            sprintf('    kill(%d, SIG().CONT);', screen.group)
            '    fprintf(''then %d pixels'', numel(snapshot(v)) / 3);'
            'end_unwind_protect'};
    [output, ~] = run_in_octave(code, '');
    assert(~isempty(strfind(output, 'then 4096 pixels')), output);
end

function test_the_mouse_zooms_and_pans()
    screen = start_display();
    x = magic(8);
    v = window_on(x);
    xdotool('mousemove 40 120 click --repeat 4 --delay 1 4');
    expect_cells(screen, x(4:7, 2:5));
    xdotool('mousedown 1 mousemove 60 130 mousemove 80 80 mouseup 1 mousemove 5 5');
    expect_cells(screen, x(5:8, 1:4));
    xdotool('key r');
    expect_cells(screen, x);
    close(v);
end

% Mesa would take minutes over these points. The frame's memory comes back as their drawing starts.
function test_a_window_answers_in_the_middle_of_a_picture()
    screen = start_display(); %#ok<NASGU>
    v = window_on([0 0; 1 1], 'points', 'PointSize', 64);
    cleanup = onCleanup(@() close(v));
    if isempty(strfind(get(v, 'Renderer'), 'llvmpipe'))
        skip_test('a card finishes the picture too soon');
    end
    points = repmat(single([0.5 0.5]), 2e7, 1);
    update(v, points);
    eventually(@() isopen(v) && gpulab.stats().bytes_in_use < numel(points));
    drawn = get(v, 'FramesDrawn');
    xdotool('mousemove 80 80 click 4');
    eventually(@() get(v, 'Zoom') > 1);
    assert(get(v, 'FramesDrawn'), drawn);
end

function test_dragging_turns_a_surface()
    screen = start_display();
    v = window_on(peaks(9) * 30, 'surface', 'Angles', [0 0]);
    before = snapshot(v);
    xdotool('mousemove 100 50 mousedown 1 mousemove 50 150 mouseup 1 mousedown 3 mousemove 66 150 mouseup 3');
    eventually(@() isequal([get(v, 'Angles'), get(v, 'Pan')], [20 40 0.1 0]));
    eventually(@() isequal(screen.pixels(160, 160), snapshot(v)));
    assert(~isequal(snapshot(v), before));
    close(v);
end

function test_keys_walk_through_a_volume()
    screen = start_display();
    x = reshape(1:160, 4, 8, 5);
    v = window_on(x);
    xdotool('mousemove 9 9 key Up Up Up Up Down');
    expect_cells(screen, x(:, :, 4));
    xdotool('key 1');
    expect_cells(screen, squeeze(x(3, :, :)));
    close(v);
end

function test_size_and_title_go_both_ways()
    screen = start_display();
    v = window_on([0 9; 8 255]);
    id = window_id();
    xdotool(['windowsize ' id ' 200 100']);
    eventually(@() isequal(get(v, 'Size'), [200 100]));
    title = ['100%s $(' char([195 169]) ')'];
    set(v, 'Size', [160 160], 'Title', title);
    expect_cells(screen, [0 9; 8 255]);
    assert(xdotool(['getwindowname ' id]), title);
    close(v);
end

function test_every_way_of_closing_does_no_harm()
    screen = start_display();
    source = fullfile(fileparts(mfilename('fullpath')), 'ask_to_close.c');
    assert(system(sprintf('cc "%s" -lX11 -o ask_to_close', source)), 0);
    x = gpuArray(magic(8));
    for closing = {@() system(['./ask_to_close ' window_id()]), @() xdotool('mousemove 9 9 key Escape'), ...
                   @() xdotool(['windowclose ' window_id()]), @() xdotool(['windowkill ' window_id()]), ...
                   screen.stop}
        v = window_on(x);
        expect_cells(screen, magic(8));
        closing{1}();
        eventually(@() has_closed_after_an_update(v, x));
        waitfor(v);
        assert_error(@() snapshot(v), 'gpulab:view:closed');
    end
    assert(greys(snapshot(plain_view(x, 'Size', [8 8], 'CLim', [0 255]))), magic(8));
end

% NVIDIA's driver leaves a window black if one that was lost had its id.
function test_a_window_opens_again_after_a_lost_display()
    ids = {};
    for k = 1:3
        screen = start_display();
        v = window_on(magic(8) + k);
        expect_cells(screen, magic(8) + k);
        ids{k} = window_id(); %#ok<AGROW>
        screen.stop();
        eventually(@() ~isopen(v));
    end
    assert(numel(unique(ids)), 3);
end

function test_a_destroyed_window_leaves_its_neighbour_whole()
    screen = start_display();
    neighbour = window_on(magic(8));
    set(neighbour, 'Title', 'neighbour');
    xdotool('search --sync --name neighbour');  % the title changes with the next frame
    for k = 1:5
        v = window_on(magic(4));
        xdotool(['windowclose ' window_id()]);
        update(neighbour, magic(8));
        eventually(@() has_closed_after_an_update(v, magic(4)));
        update(neighbour, magic(8) + k);
        expect_cells(screen, magic(8) + k);
    end
    close(neighbour);
end

function test_unseen_views_come_and_go_beside_a_window()
    screen = start_display();
    v = window_on(magic(8));
    for k = 1:3
        unseen = plain_view(magic(8) + k, 'Size', [8 8], 'CLim', [0 255]);
        assert(greys(snapshot(unseen)), magic(8) + k);
        close(unseen);
    end
    expect_cells(screen, magic(8));
    close(v);
end

function answer = has_closed_after_an_update(v, x)
    update(v, x);
    answer = ~isopen(v);
end

function test_a_window_outlives_its_variable()
    screen = start_display();
    start = gpulab.stats().bytes_in_use;
    v = window_on(magic(8));
    update(v, magic(4));
    clear v;
    assert(gpulab.stats().bytes_in_use, start);
    xdotool('mousemove 80 80 click --repeat 4 --delay 1 4');
    expect_cells(screen, magic(4)(2:3, 2:3));
    gpulab.view.close_all();
    expect_cells(screen, 0);
end

% Views are opened before each step, and the process ends while one is being drawn.
function test_clear_reset_unload_and_exit_in_any_order()
    screen = start_display(); %#ok<NASGU>
    folder = 'fullfile(getenv(''GPULAB_TEST_BUILD''), ''octave'')';
    opening = ['addpath(' folder '); x = gpuArray(magic(8)); v = gpulab.view(x, ''Size'', [64 64]);' ...
               'w = gpulab.view(x, ''Size'', [8 8], ''Visible'', false); snapshot(w);' ...
               'update(v, x); update(w, x);'];
    steps = {'clear all;', 'reset(gpuDevice());', ['rmpath(' folder ');']};
    for order = perms(1:3)'
        lines = [{opening}, steps(order)];
        lines = strrep(lines, 'reset(', ['addpath(' folder '); reset(']);
        ending = {'', opening, [opening 'clear mex; exit(0);']};
        output = run_in_octave([lines, {'fprintf(''alive'');'}, ending(order(1))], '');
        assert(regexprep(output, 'gpulab: using the CPU device[^\n]*\n', ''), 'alive');
    end
end

function test_a_mex_file_has_its_own_window_beside_a_view()
    screen = start_display();
    source = fullfile(getenv('GPULAB_TEST_ROOT'), 'examples', 'view', 'own_window.cu');
    evalc('mexcuda(source)');
    v = window_on(magic(8));
    expected = uint8(255 * cat(3, kron([0 1; 0 0], ones(256)), kron([0 1; 0 0], ones(256)), ...
                               kron([1 0; 1 1], ones(256))));
    x = gpuArray(single([0 1; 0 0]));
    eventually(@() own_window(x) && isequal(screen.pixels(512, 512), expected));
    [~, in_place] = own_window(x);
    assert(in_place, get(v, 'Interop'));
    clear own_window;
    update(v, magic(4));
    expect_cells(screen, magic(4));
    close(v);
end

function test_an_unseen_view_opens_after_a_mex_files_window()
    screen = start_display(); %#ok<NASGU>
    source = fullfile(getenv('GPULAB_TEST_ROOT'), 'examples', 'view', 'own_window.cu');
    evalc('mexcuda(source)');
    run_in_octave({'x = gpuArray(single([0 1])); assert(own_window(x));'
                   'v = gpulab.view(x, ''image'', ''Visible'', false, ''Axes'', false, ''Size'', [2 1]);'
                   'v.Colormap = gray(256); assert(snapshot(v)(:, :, 1), uint8([0 255]));'
                   'assert(own_window(x));'}, '');
end

function test_a_debugger_can_open_every_library_by_its_name()
    screen = start_display(); %#ok<NASGU>
    output = run_in_octave({'v = gpulab.view(magic(3)); assert(v.Visible);'}, 'LD_DEBUG=files');
    names = unique(regexp(output, '(?<=calling init: )/proc/\w+', 'match'));
    assert(regexprep(names, '\d+', 'PID'), {'/proc/PID'});
end
