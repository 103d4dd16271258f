function tests = test_saving()
    % What save writes for gpuArrays, alone or inside other values, and what load makes of it.
    tests = localfunctions();
end

function values = saved_values()
    values = {single([1.5 2; 3 4]), int64([-1 intmax('int64')]), [true false], [1 + 2i, 3], zeros(0, 3)};
end

function check_loaded(file)
    loaded = load(file);
    assert(all(cellfun(@isgpuarray, loaded.arrays)));
    assert(cellfun(@gather, loaded.arrays, 'UniformOutput', false), saved_values());
    assert(cellfun(@underlyingType, loaded.arrays, 'UniformOutput', false), ...
           cellfun(@class, saved_values(), 'UniformOutput', false));
    assert(iscomplex(loaded.real_but_complex));
end

function test_octaves_formats_bring_a_gpu_array_back()
    arrays = cellfun(@gpuArray, saved_values(), 'UniformOutput', false); %#ok<NASGU>
    real_but_complex = complex(gpuArray([1 2])); %#ok<NASGU>
    for format = {'-text', '-binary', '-hdf5', '-zip'}
        save(format{1}, 'saved', 'arrays', 'real_but_complex');
        check_loaded('saved');
    end
end

function test_files_of_format_1_open()
    for name = {'format_1.txt', 'format_1.bin'}
        check_loaded(fullfile(fileparts(mfilename('fullpath')), 'samples', name{1}));
    end
end

function test_a_later_format_is_refused_by_name()
    text = fileread(fullfile(fileparts(mfilename('fullpath')), 'samples', 'format_1.txt'));
    file = fopen('later', 'w');
    fwrite(file, strrep(text, '# format: 1', '# format: 2'));
    fclose(file);
    assert_error(@() load('later'), 'gpulab:load:format', 'format 2');
end

function test_files_for_other_programs_hold_ordinary_arrays()
    x = gpuArray([1 2; 3 4]);
    nested = struct('cells', {{x + 1, 'text'}});
    for words = {{'-v7', 'saved'}, {'saved', '-v6'}, {'saved.mat'}}
        save(words{1}{:}, 'x', 'nest*');
        loaded = load(words{1}{~strncmp(words{1}, '-', 1)});
        assert(~isgpuarray(loaded.x) && ~isgpuarray(loaded.nested.cells{1}));
        assert(loaded, struct('x', [1 2; 3 4], 'nested', struct('cells', {{[2 3; 4 5], 'text'}})));
    end
    for format = {'-ascii', '-v4'}
        save(format{1}, 'saved', 'x');
        assert(~isempty(strfind(evalc('disp(load(''saved''))'), '3   4')));
    end
    save('-v7', 'saved', '-struct', 'nested');
    loaded = load('saved');
    assert(class(loaded.cells{1}), 'double');
    assert(isgpuarray(x) && isgpuarray(nested.cells{1}));
end

function test_a_device_is_saved_as_its_properties()
    device = gpuDevice();
    last = {7, device}; %#ok<NASGU>
    for format = {'-text', '-binary', '-hdf5', '-v7'}
        assert(evalc('save(format{1}, ''saved'', ''device'', ''last'')'), '');
        loaded = load('saved');
        assert({loaded.device.Name, loaded.last{2}.TotalMemory}, {device.Name, device.TotalMemory});
    end
    assert(isa(device, 'parallel.gpu.CUDADevice'));
end

function test_a_function_keeps_its_arrays_but_not_a_device()
    device = gpuDevice();
    x = gpuArray(1:3);
    functions = {@() wait(device), @(y) x + y}; %#ok<NASGU>
    lastwarn('');
    evalc('save saved.mat functions');
    assert(lastwarn(), 'save: [] stands for objects that the file cannot hold, in functions');
    loaded = load('saved.mat').functions;
    assert({loaded{1}, gather(loaded{2}(1))}, {[], 2:4});
end

function test_a_failed_check_is_a_warning_and_the_rest_is_saved()
    for format = {'-text', '-v7', '-hdf5'}
        good = gpuArray([4 -1 9]);
        bad = {sqrt(good), max(sqrt(good))}; %#ok<NASGU>
        printed = evalc('save(format{1}, ''saved'', ''good'', ''bad'')');
        assert(~isempty(regexp(printed, 'bad elements in bad \(sqrt.*gpuArrays in bad', 'once')), ...
               '%s', printed);
        saved = load('saved');
        assert({gather(saved.good), gather(saved.bad{1}), saved.bad{2}}, {[4 -1 9], [2 NaN 3], []});
    end
end

function define_classes()
    write_file('Node.m', 'classdef Node < handle', 'properties', 'next', 'end', ...
               'properties (Access = private)', 'data', 'cache', 'end', ...
               'properties (Dependent)', 'twice', 'end', 'methods', ...
               'function node = Node(data), node.data = data; end', ...
               'function y = get.twice(node), node.cache = 2 * node.data; y = node.cache; end', ...
               'function y = inside(node), y = {node.data, node.cache}; end', 'end', 'end');
    write_file('Grid.m', 'classdef Grid', 'properties', 'values', 'maker', 'end', ...
               'properties (Dependent)', 'points', 'end', 'methods', ...
               'function y = get.points(grid), y = feval(deblank(grid.maker), 1:3); end', 'end', 'end');
    [~] = mkdir('@Old');
    write_file('@Old/Old.m', 'function old = Old(data)', 'old = class(struct(''data'', {data}), ''Old'');');
    rehash();
end

function all = containers_of(place)
    x = place(single([1 2; 3 4]));
    all.map = containers.Map({'a', 'b'}, {x, {place(sparse([0 2]))}});
    all.node = Node(x);
    all.node.next = Node(place(int8(1:3)));
    all.again = all.node;
    all.grid = Grid();
    all.grid.values = struct('list', {x, {Old(x)}});
    all.grid.maker = 'double  ';
    all.old = Old({all.map});
end

function bytes = saved_bytes(format, all) %#ok<INUSD>
    save(format, 'saved', '-struct', 'all');
    bytes = fileread('saved');
    bytes = bytes(129:end);  % after the time
end

function test_objects_are_written_as_with_host_data()
    define_classes();
    warning('off', 'Octave:classdef-to-struct');
    on_host = containers_of(@(x) x);
    all = containers_of(@gpuArray);
    assert(saved_bytes('-v6', all), saved_bytes('-v6', on_host));
    assert(saved_bytes('-v7', all), saved_bytes('-v7', on_host));
    kept = inside(all.node);
    assert(isgpuarray(kept{1}) && isempty(kept{2}));
    assert(isgpuarray(all.map('a')) && isgpuarray(all.grid.values(1).list));

    all.grid.maker = 'gpuArray';
    on_host.grid.maker = 'gpuArray';
    assert(saved_bytes('-v6', all), saved_bytes('-v6', on_host));
end

function test_an_old_style_object_in_octaves_formats()
    define_classes();
    old = Old(gpuArray(1:3)); %#ok<NASGU>
    for format = {'-text', '-binary'}
        save(format{1}, 'saved', 'old');
        save(format{1}, 'saved.mat', 'old');
        assert(isgpuarray(struct(load('saved').old).data));
        assert(struct(load('saved.mat').old).data, 1:3);
    end
end

function test_a_cycle_is_refused_and_nothing_changes()
    define_classes();
    node = Node(gpuArray(1:3));
    node.next = {Node(1), node};
    write_file('saved', 'old');
    assert_error(@() saved_bytes('-v7', struct('node', node)), 'gpulab:save:cycle', 'Node');
    assert(fileread('saved'), sprintf('old\n'));
    kept = inside(node);
    assert(isgpuarray(kept{1}));
end

function test_captured_and_global_arrays_in_a_mat_file()
    global shared %#ok<GVMIS>
    shared = gpuArray(1:3);
    x = shared + 1;
    inner = @(y) x + y;
    outer = @(y) 2 * inner(y);
    save('saved.mat', 'outer', 'shared');
    assert(isempty(strfind(fileread('saved.mat'), 'gpuArray')));
    loaded = load('saved.mat');
    assert({loaded.outer(1), loaded.shared}, {[6 8 10], 1:3});
    assert(isglobal('shared') && isgpuarray(shared) && isgpuarray(outer(1)));
end

function test_a_killed_octave_leaves_a_workspace_that_loads()
    [output, status] = run_in_octave({'bad = sqrt(-gpuArray(1:3)) > 0;'
                                      'device = gpuDevice(); x = gpuArray(1:3);'
                                      'function work(), kill(getpid(), SIG().TERM); pause(60); end'
                                      'work();'}, '');
    assert(status, 1);
    assert(~isempty(strfind(output, 'gpuArrays in bad')), '%s', output);
    saved = load('octave-workspace');
    assert({saved.bad, saved.device.Name, gather(saved.x)}, {[], gpuDevice().Name, 1:3});
end
