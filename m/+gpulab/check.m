function varargout = check(varargin)
    % CHECK  Run a call in a child process that watches every memory access of its kernels.
    %   [A, B, ...] = GPULAB.CHECK(@F, ARG, ...) returns what F(ARG, ...) returns. A fault is the error
    %   gpulab:check:fault, which gives the kernel, the thread, the file and the line. Whatever happens,
    %   this process and its arrays are untouched. F may also be a kernel.
    %   GPULAB.CHECK(SECONDS, @F, ...) sets the time limit, which is otherwise 120 s.
    %   FAULT = GPULAB.CHECK() returns the last call's fault as a struct with the fields problem, kernel,
    %   block, thread, file, line, during and report, or [] if it had none.
    %
    %   The child runs under compute-sanitizer on a GPU, and AddressSanitizer on the CPU device. There a race
    %   on shared memory and a host pointer given to a kernel are faults too. The first of those is raised
    %   when the call has ended, unless a worse fault came. Threads and blocks count from 0, and a kernel that
    %   was given as text is in the file kernel.cu. What F prints appears when it has ended.
    %
    %   The child has copies of the arguments and of global variables, with the gpuArrays and kernels inside
    %   them. It has the same folder, path, GPU, plug-ins and random state, and the functions typed at
    %   Octave's prompt. It lacks persistent variables, a core's named arrays, and libraries from loadlibrary,
    %   so set those up inside F. In Octave an anonymous function cannot call a local or private function
    %   there: pass a handle to that function instead.
    %
    %   Kernels from source, and files that mexcuda built, are built again with line numbers and checks. A
    %   file that was built in another way, was moved, or has lost its sources is used as it is, with a
    %   warning. So is a library that it links, with no warning. In such code a GPU still finds the kernel and
    %   the thread, and the line if it was built with -lineinfo. The CPU device sees only crashes.
    %
    %   An ordinary error of F comes back as it is. The other errors are:
    %     gpulab:check:timeLimit    the time was up, counting the child's start and its compiling
    %     gpulab:check:died         the child ended in some other way
    %     gpulab:check:noSanitizer  compute-sanitizer, or the compiler's libasan, is not installed
    %     gpulab:check:cannotCarry  in Octave, an argument or a result is an object
    %
    %   Example:
    %     k = gpulab.kernel('blur.cu');
    %     y = gpulab.check(k, y, x, numel(x));
    %
    %   See also gpulab.synchronous, gpulab.kernel, mexcuda.
    persistent fault
    if nargin == 0
        varargout = {fault};
        return
    end
    fault = [];
    [seconds, call] = parse(varargin);
    folder = tempname();
    gpulab_call('check_folder', folder);
    cleanup = onCleanup(@() remove(folder));
    write_request(folder, call, nargout);
    command = child_command();
    child = gpulab_call('check_run', folder, seconds, command{:});
    fprintf('%s', strrep(child.output, sprintf('AddressSanitizer:DEADLYSIGNAL\n'), ''));

    outcome = struct();
    if ~child.timed_out && isfile(fullfile(folder, 'outcome.mat'))
        outcome = load(fullfile(folder, 'outcome.mat'));
    end
    [fault, message] = gpulab_check_fault(folder, child.output, outcome);
    if ~isempty(fault)
        error('gpulab:check:fault', 'gpulab.check: %s', message);
    elseif child.timed_out
        error('gpulab:check:timeLimit', ...
              ['gpulab.check: the call was stopped after %g s%s. ' ...
               'To allow more, write gpulab.check(seconds, @f, ...)'], seconds, message);
    elseif isfield(outcome, 'problem')
        rethrow(outcome.problem);
    elseif ~isfield(outcome, 'results')
        error('gpulab:check:died', 'gpulab.check: the child process ended with status %d and no result%s', ...
              child.status, message);
    end
    varargout = gpulab_unpack(outcome.results);
end

function [seconds, call] = parse(call)
    seconds = 120;
    if isnumeric(call{1})
        seconds = double(gather(call{1}));
        call(1) = [];
    end
    if ~isscalar(seconds) || ~isreal(seconds) || ~(seconds > 0)
        error('gpulab:call:badArgument', 'gpulab.check: the time limit must be a positive number of seconds');
    elseif isempty(call) || ~(isa(call{1}, 'function_handle') || isa(call{1}, 'parallel.gpu.CUDAKernel'))
        error('gpulab:call:badArgument', ...
              'gpulab.check: give a function handle or a kernel, then its arguments');
    end
end

% Handles find their functions as they load, so the surroundings go into a file of their own.
function write_request(folder, call, count)
    [request.call, surroundings.definitions] = gpulab_pack(call);
    [request.globals, surroundings.definitions] = packed_globals(surroundings.definitions);
    request.count = count;
    surroundings.folder = pwd();
    surroundings.path = path();
    surroundings.plugins = gpulab_struct_array(gpulab_call('plugin_files'));
    device = gpuDevice();
    surroundings.card = device.Index;
    surroundings.random = gpurng();
    surroundings.follows_rng = gpulab_call('follows_host');
    gpulab_save(fullfile(folder, 'surroundings.mat'), surroundings);
    gpulab_save(fullfile(folder, 'request.mat'), request);
    home = fileparts(which('gpulab_check_child'));
    gpulab_save(fullfile(folder, 'home.mat'), struct('home', home));
end

% Rows of a name and a value. An object, which cannot be carried, is left out.
function [rows, definitions] = packed_globals(definitions)
    rows = cell(0, 2);
    for name = reshape(who('global'), 1, [])
        try
            [value, definitions] = gpulab_pack(gpulab_global(name{1}), definitions);
            rows(end + 1, :) = {name{1}, value};
        catch problem
            warning('gpulab:check:leftOut', 'the global %s is left empty: %s', name{1}, problem.message);
        end
    end
end

% No text of the user's goes into the command.
function command = child_command()
    code = ['s = load(fullfile(getenv(''GPULAB_CHECK_FOLDER''), ''home.mat'')); ' ...
            'addpath(s.home); gpulab_check_child();'];
    command = gpulab_host_command(code);
end

function remove(folder)
    if exist('OCTAVE_VERSION', 'builtin')
        confirm_recursive_rmdir(false, 'local');
    end
    [~] = rmdir(folder, 's');
end
