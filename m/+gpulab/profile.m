function result = profile(action, varargin)
    % PROFILE  Find which lines of your code take the time, on the device and on the host.
    %   GPULAB.PROFILE(@F, ARG, ...) profiles one call, and prints the table.
    %   GPULAB.PROFILE('on') starts a new profile, and GPULAB.PROFILE('resume') adds to the last one.
    %   GPULAB.PROFILE('off') finishes pending work, and ends it.
    %   GPULAB.PROFILE() prints the 20 slowest lines and kernels.
    %   GPULAB.PROFILE('trace', FILE) writes the first 100,000 events of the host and the device, and the
    %   memory in use, as a timeline in JSON, which Perfetto opens.
    %   P = GPULAB.PROFILE() and P = GPULAB.PROFILE(@F, ...) print nothing. P.lines and P.kernels are struct
    %   arrays, slowest first, and P.total sums the lines.
    %
    %   Work counts for the line of yours that asked for it, and not for the later line at which it ran. The
    %   host's time counts while the device has nothing to do, so the lines add up to the time that passed.
    %   These are the columns, with their fields in P.lines:
    %     ms         seconds           the sum of host_seconds, device_seconds, transfer_seconds and
    %                                  fallback_seconds. It leaves out compile_seconds.
    %     ~          is_shared         the time includes an estimated share of a kernel that fuses lines
    %     Host       host_seconds      interpreting the line, its host arrays, and planning its work
    %     Device     device_seconds    kernels, library routines, your CUDA code and copies on the device
    %     Launches   launches          a fused kernel counts for each of its lines
    %     Compiles   compiles          runs of a compiler
    %     Up, Down   uploaded_bytes and downloaded_bytes. A download's time leaves out the wait for kernels.
    %     Fallbacks  fallbacks         calls that ran on the host. In MATLAB their time is in host_seconds.
    %     Peak       peak_bytes        the most memory that gpulab held while the line's work ran
    %     Line       place, file, name and line; operations lists what the line asked for
    %   The row (prompt) is code in no file, and (earlier) is work from before the profile began. A row for a
    %   gap between two lines, in MATLAB, has line 0. Waiting at the prompt counts only in MATLAB.
    %
    %   Planning and launching a fused kernel count for the line at which it starts, which is often the one
    %   that reads its result. The line that calls GPULAB.PROFILE(@F) has the time of loading F, of freeing
    %   its variables and of starting what it left pending. In Octave, a little of a long statement's time may
    %   slip to a later line.
    %
    %   P.kernels has a row for each kernel and set of lines, with the fields name, kind, places, calls,
    %   seconds, least_seconds, most_seconds, bytes, and launch, the size of its slowest call. The kinds are:
    %     kernel   one launch. If it is fused, bytes and GB/s count each array that it reads or writes once.
    %     routine  a call of cuBLAS, cuFFT, cuSOLVER, cuSPARSE or CUB. The first includes the library's start.
    %     foreign  a MEX file, a plug-in or a library's function, until its work on the default stream ends
    %     copy     a copy or a fill on the device
    %
    %   Example:
    %     gpulab.profile('on');
    %     simulate(gpuArray(u), 100);
    %     gpulab.profile('off');
    %     gpulab.profile()
    %
    %   See also gpulab.explain, gpulab.stats, gputimeit.
    if nargin > 0 && ~isa(action, 'function_handle')
        if nargout > 0
            error('gpulab:call:outputCount', ...
                  'gpulab.profile: an action gives no result. For the figures, use p = gpulab.profile()');
        end
        words = gpulab_texts([{action}, varargin]);
        act(words{:});
        return
    end
    if nargin > 0
        profile_call(action, varargin);
    end
    tables = gpulab_call('profile_totals');
    lines = gpulab_struct_array(tables.lines);
    kernels = gpulab_struct_array(tables.kernels);
    figures.lines = slowest_first(lines(2:end));
    figures.kernels = slowest_first(kernels(2:end));
    figures.total = rmfield(lines(1), {'place', 'file', 'name', 'line', 'operations', 'is_shared'});
    if nargout > 0
        result = figures;
    else
        gpulab_profile_table(figures);
    end
end

function act(action, varargin)
    if ~ischar(action)
        action = '';
    end
    switch sprintf('%s/%d', action, numel(varargin))
        case 'on/0'
            gpulab_call('profile_start');
        case 'resume/0'
            gpulab_call('profile_resume');
        case 'off/0'
            gpulab_call('profile_finish');
        case 'trace/1'
            gpulab_profile_trace(varargin{1});
        otherwise
            error('gpulab:call:badOption', ...
                  ['gpulab.profile: give ''on'', ''off'' or ''resume''; ''trace'' and a file; ' ...
                   'a function handle and its arguments; or nothing']);
    end
end

function profile_call(target, inputs)
    gpulab_start_work(inputs);  % making the arguments is no part of the call
    gpulab_call('wait');
    stop = onCleanup(@() gpulab_call('profile_stop'));
    kept = {};  % work that nothing holds is never done
    gpulab_call('profile_start');
    [kept{1:0}] = feval(target, inputs{:}); %#ok<NASGU>
    gpulab_call('profile_finish');
end

function rows = slowest_first(rows)
    [~, order] = sort([rows.seconds], 'descend');
    rows = rows(order);
end
