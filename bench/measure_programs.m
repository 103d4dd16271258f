function measure_programs(size_name, names, with_host)
    % MEASURE_PROGRAMS  Time the example programs on the device and on the host, and print a table.
    addpath(fullfile(fileparts(mfilename('fullpath')), '..', 'examples', 'programs'));
    % Each program first makes its inputs on the host. `inputs` is how many times it calls dev for those.
    programs = cell2struct({'fdtd_pml_2d', 640, 24, 1
                            'filtered_backprojection', 512, 16, 1
                            'integer_image_pipeline', 4096, 64, 2
                            'kmeans_lloyd', 1e6, 500, 1
                            'poisson_cg', 320, 12, 4
                            'randomized_svd_lsq', 2000, 100, 3
                            'spike_detection', 2e6, 6000, 1
                            'split_step_3d', 128, 16, 1}, {'name', 'full', 'small', 'inputs'}, 2);
    fprintf('\nWhole programs, in seconds. The work is all that follows the making of inputs.\n\n');
    fprintf('| program | n | host | gpulab | ratio | host work | gpulab work | work ratio ');
    fprintf('| first run | compiling | launches |\n');
    fprintf('|---|%s\n', repmat('--:|', 1, 10));
    for program = programs(ismember({programs.name}, names))'
        n = program.(size_name);
        [first, compiling] = time_first_runs(program.name, n);
        time_program(program, n, @gpuArray);
        device = time_program(program, n, @gpuArray);
        host = struct('whole', NaN, 'work', NaN);
        if with_host
            host = time_program(program, n, @(x) x);
            compare(program.name, device.result, host.result);
        end
        fprintf('| %s | %d | %.3g | %.3g | %.3g | %.3g | %.3g | %.3g | %.3g | %.2f | %d |\n', ...
                program.name, n, ...
                host.whole, device.whole, host.whole / device.whole, ...
                host.work, device.work, host.work / device.work, first, compiling, device.launches);
        fflush(stdout);
    end
end

% Two new processes start from one empty cache, so only the first compiles.
function [first, compiling] = time_first_runs(name, n)
    cache = tempname();
    code = sprintf('d = gpuDevice(); tic(); r = %s(@gpuArray, %d); wait(d); printf(''took %%f'', toc());', ...
                   name, n);
    command = sprintf(['GPULAB_CACHE="%s" CUDA_CACHE_PATH="%s/cuda" octave-cli --norc --no-history ' ...
                       '--quiet --path "%s" --path "%s" --eval "%s" 2>&1'], cache, cache, ...
                      fileparts(which('gpuDevice')), fileparts(which(name)), code);
    seconds = zeros(1, 2);
    for k = 1:2
        [status, output] = system(command);
        assert(status == 0, '%s failed in a new process:\n%s', name, output);
        seconds(k) = str2double(regexp(output, 'took (\S+)', 'tokens', 'once'));
    end
    confirm_recursive_rmdir(false, 'local');
    rmdir(cache, 's');
    [first, compiling] = deal(seconds(1), seconds(1) - seconds(2));
end

function figures = time_program(program, n, place)
    device = gpuDevice();
    moments = containers.Map('KeyType', 'double', 'ValueType', 'double');
    wait(device);
    before = gpulab.stats();
    started = tic();
    figures.result = feval(program.name, @(x) place(noting_the_time(x, moments, started)), n);
    wait(device);
    figures.whole = toc(started);
    figures.work = figures.whole - moments(program.inputs);
    after = gpulab.stats();
    figures.launches = after.launches - before.launches;
end

function x = noting_the_time(x, moments, started)
    moments(moments.Count + 1) = toc(started); %#ok<NASGU>
end

function compare(name, actual, expected)
    for field = fieldnames(expected)'
        want = double(expected.(field{1})(:));
        got = double(gather(actual.(field{1})(:)));
        tolerance = 1e-7 + 1e-3 * isa(expected.(field{1}), 'single');
        assert(numel(got) == numel(want) && norm(got - want) <= tolerance * norm(want), ...
               '%s.%s differs from the host''s', name, field{1});
    end
end
