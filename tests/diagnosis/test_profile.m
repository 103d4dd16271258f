function tests = test_profile()
    tests = localfunctions();
end

function test_the_example_gives_work_to_the_line_that_asked()
    folder = fullfile(getenv('GPULAB_TEST_ROOT'), 'examples', 'profile');
    printed = evalc('run(fullfile(folder, ''run_example.m''))');
    assert(strfind(printed, 'peak_density.m:5  nearness = exp(-50 * (x - x'').^2);'));
    figures = gpulab.profile();
    % Its work ran at line 7. Which line takes longest depends on what else uses the card.
    slow = row_at(figures, 5);
    assert(slow.is_shared && slow.device_seconds > 0 && any(strfind(slow.operations, 'exp')));
    assert(issorted(-[figures.lines.seconds]));
    assert(sum([figures.lines.seconds]), figures.total.seconds, -1e-9);
    assert(sum([figures.kernels.seconds]), figures.total.device_seconds, -1e-9);
    assert(row_at(figures, 7).downloaded_bytes, 8);
end

function test_each_count_goes_to_its_line()
    restore = allow_fallbacks();
    before = gpulab.stats();
    figures = profile_of('counts', {'function y = counts(host)'
                                    'x = gpuArray(host);'
                                    'a = x * x;'
                                    'b = a + 1;'
                                    'c = fliplr(b) .* 2;'
                                    'gather(c);'
                                    'y = hess(x);'}, magic(50));
    after = gpulab.stats();
    assert([row_at(figures, 2).uploaded_bytes, row_at(figures, 2).launches], [20000, 0]);
    assert({row_at(figures, 3).launches, row_at(figures, 3).is_shared, row_at(figures, 3).operations}, ...
           {1, false, 'mtimes'});
    assert([row_at(figures, 4).launches, row_at(figures, 4).is_shared, row_at(figures, 5).is_shared], ...
           [1, 1, 1]);
    assert([row_at(figures, 6).downloaded_bytes, row_at(figures, 6).device_seconds], [20000, 0]);
    assert([row_at(figures, 7).fallbacks, row_at(figures, 7).fallback_seconds > 0], [1, 1]);
    assert(row_at(figures, 3).peak_bytes - row_at(figures, 2).peak_bytes, 20000);
    for name = {'launches', 'fallbacks', 'uploaded_bytes', 'downloaded_bytes'}
        assert(figures.total.(name{1}), after.(name{1}) - before.(name{1}));
    end
    assert(sort({figures.kernels.name}), {'gemm', 'plus, fliplr, times'});
end

function test_a_compile_goes_to_the_line_that_needed_it()
    [~, word] = fileparts(tempname());
    figures = profile_of('compiling', {'function y = compiling(x, text)'
                                       'k = gpulab.kernel(text);'
                                       'for turn = 1:5000, x = k(x); end'
                                       'y = x;'}, gpuArray([1 2]), ...
                         ['__global__ void step(double* x) { x[threadIdx.x] += sizeof "', word, '"; }']);
    assert(row_at(figures, 2).compiles > 0 && row_at(figures, 2).compile_seconds > 0);
    assert(row_at(figures, 2).seconds, row_at(figures, 2).host_seconds);
    assert([row_at(figures, 3).launches, row_at(figures, 3).compiles], [5000, 0]);
    step = figures.kernels(strcmp({figures.kernels.name}, 'step'));
    assert({step.calls, step.places, step.launch}, {5000, 'compiling.m:3', '1x1x1 blocks of 2x1x1'});
end

function test_on_off_and_resume()
    skip_under_compute_sanitizer('lines are always recorded, for NVTX');
    x = gpuArray([1 2 3]);
    earlier = x + 2;
    gpulab.profile('on');
    gather(earlier);
    unread = x + 3;
    gpulab.profile('off');
    gather(x + 4);
    figures = gpulab.profile();
    assert(figures.total.launches, 2);
    assert(sum(strcmp({figures.lines.place}, '(earlier)')), 1);
    gpulab.profile('resume');
    gather(x + 5);
    gpulab.profile('off');
    figures = gpulab.profile();
    assert(figures.total.launches, 3);
    gpulab.profile('on');
    gpulab.profile('off');
    assert(regexp(evalc('gpulab.profile()'), '0.000 on the device, 0.000 in transfers'));
end

function test_an_error_ends_the_profile_of_a_call()
    assert_error(@() gpulab.profile(@() gather(sqrt(gpuArray([1 -1])))), 'gpulab:value:needsComplex');
    gather(gpuArray([1 2]) + 1);
    figures = gpulab.profile();
    assert(figures.total.launches, 1);
end

function test_the_trace_is_json_whose_slices_do_not_overlap()
    leave = enter_new_folder();
    name = ['a "b" \ ', char([195 169]), '.m'];
    write_file(name, sprintf('x = gpuArray(1:100);\r'), 'y = gather(x + 1);');
    gpulab.profile('on');
    source(name);
    gpulab.profile('off');
    gpulab.profile('trace', 'trace.json');
    events = jsondecode(fileread('trace.json')).traceEvents;
    events = [events{cellfun(@(event) strcmp(event.ph, 'X') && event.tid == 2, events)}];
    assert({events(end - 1:end).cat}, {'kernel', 'download'});
    assert(events(end).args, struct('lines', [name, ':2'], 'launch', '', 'bytes', 800));
    assert(all([events(1:end - 1).ts] + [events(1:end - 1).dur] <= [events(2:end).ts] + 1e-6));
    for unwritable = {'no/such/folder.json', '/dev/full'}
        assert_error(@() gpulab.profile('trace', unwritable{1}), 'gpulab:profile:cannotWrite');
    end
end

function test_a_tool_gets_nvtx_ranges()
    need_toolkit();
    need_children();
    nvcc = canonicalize_file_name(file_in_path(getenv('PATH'), 'nvcc'));
    assert(system(sprintf('c++ -x c -shared -fPIC -I"%s/../include" "%s" -o listener.so', fileparts(nvcc), ...
                          fault_file('nvtx_listener.c'))), 0);
    write_file('ranged.m', 'x = gpuArray([1 2 3]) + 1;', 'y = gather(x);');
    output = run_in_octave({'ranged'}, 'NVTX_INJECTION64_PATH=./listener.so');
    assert(regexprep(output, '<compile[^>]*>', ''), ...
           '<upload gpuArray at ranged.m:1><kernel plus at ranged.m:1><download gather at ranged.m:2>');
end

function test_bad_calls_are_refused()
    assert_error(@() gpulab.profile('start'), 'gpulab:call:badOption', '''on''');
    assert_error(@() gpulab.profile(3), 'gpulab:call:badOption');
    assert_error(@() gpulab.profile('trace'), 'gpulab:call:badOption');
    assert_error(@() gpulab.profile('trace', 3), 'gpulab:call:badArgument');
end
