function result = profile(action, varargin)
    % PROFILE  Find which lines of your code take the time, on the device and on the host.
    %   GPULAB.PROFILE(@F, ARG, ...) profiles one call, and prints the table.
    %   GPULAB.PROFILE('on') starts a new profile, GPULAB.PROFILE('off') ends it, and
    %   GPULAB.PROFILE('resume') adds to it.
    %   GPULAB.PROFILE() prints time, launches, compiles, transfers, fallbacks and peak memory by
    %   source line, and then the time of each kernel.
    %   GPULAB.PROFILE('trace', FILE) writes a timeline as JSON, which Perfetto opens.
    %   P = GPULAB.PROFILE() and P = GPULAB.PROFILE(@F, ...) print nothing, and return the struct arrays
    %   P.lines and P.kernels, slowest first, and P.total.
    %
    %   Work counts for the line that asked for it, and not for the later line at which it ran. A kernel
    %   that fuses several lines is shared among them by the estimated cost of their operations. The host's
    %   time counts while the device has nothing to do, so the lines add up to the time that passed. What a
    %   library's function does counts for the line of yours that called it.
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
    lines = gpulab_rows(tables.lines);
    kernels = gpulab_rows(tables.kernels);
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
