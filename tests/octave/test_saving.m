function tests = test_saving()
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

function test_an_array_that_cannot_be_read_leaves_the_old_file()
    good = gpuArray(1:3);
    save('saved', 'good');
    before = fileread('saved');
    bad = {sqrt(-good)}; %#ok<NASGU>
    for format = {'-text', '-v7', '-hdf5'}
        try
            save(format{1}, 'saved');
            error('save raised nothing');
        catch problem
            assert(problem.identifier, 'gpulab:value:needsComplex');
        end
        assert(fileread('saved'), before);
        assert(isgpuarray(good));
    end
end
