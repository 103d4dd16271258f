function gpulab_profile_trace(name)
    % GPULAB_PROFILE_TRACE  Write the profile's timeline in the Trace Event Format, which Perfetto opens.
    %   This serves gpulab's own functions, and may change.
    if ~(ischar(name) && isrow(name))
        error('gpulab:call:badArgument', 'gpulab.profile: the trace''s file must be named by text');
    end
    [columns, dropped] = gpulab_call('profile_events');
    events = gpulab_struct_array(columns);
    parts = {naming('process_name', 1, 'gpulab')
             naming('thread_name', 1, 'Host')
             naming('thread_name', 2, 'Device')};
    if ~isempty(events)
        on_device = events(~[events.is_on_host]);
        parts = [parts
                 slices(events, 1, [events.host_start], [events.host_end])
                 slices(on_device, 2, [on_device.device_start], [on_device.device_end])
                 memory_levels(events)];
    end
    text = jsonencode(struct('traceEvents', {parts}, 'displayTimeUnit', 'ms'));

    problem = gpulab_write_text(name, sprintf('%s\n', text));
    if ~isempty(problem)
        error('gpulab:profile:cannotWrite', 'gpulab.profile: cannot write %s: %s', name, problem);
    end
    if dropped > 0
        warning('gpulab:profile:cutShort', ...
                'gpulab.profile: the trace holds the first %d events, and lacks %d that the tables count', ...
                numel(events), dropped);
    end
end

function event = naming(what, track, name)
    event = struct('name', what, 'ph', 'M', 'pid', 1, 'tid', track, 'args', struct('name', name));
end

% Both ends are rounded, so that slices which nest or touch still do.
function parts = slices(events, track, starts, ends)
    starts = round(1e9 * starts);
    lengths = round(1e9 * ends) - starts;
    details = struct('lines', {events.places}, 'launch', {events.launch}, 'bytes', {events.bytes});
    names = {events.name};
    is_plain = ~ismember({events.kind}, {'kernel', 'routine', 'foreign'});
    names(is_plain) = strcat({events(is_plain).kind}, {': '}, names(is_plain));
    parts = num2cell(struct('name', names, 'cat', {events.kind}, 'ph', 'X', 'pid', 1, 'tid', track, ...
                            'ts', num2cell(starts / 1e3), 'dur', num2cell(lengths / 1e3), ...
                            'args', num2cell(details)))';
end

function parts = memory_levels(events)
    events = events(diff([-1, events.bytes_in_use]) ~= 0);
    parts = num2cell(struct('name', 'Device memory', 'ph', 'C', 'pid', 1, ...
                            'ts', num2cell(round(1e9 * [events.host_start]) / 1e3), ...
                            'args', num2cell(struct('bytes', {events.bytes_in_use}))))';
end
