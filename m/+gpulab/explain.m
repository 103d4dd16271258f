function result = explain(varargin)
    % EXPLAIN  Show the schedule: which operations share a kernel, which do not and why, and the source.
    %   GPULAB.EXPLAIN(X, ...) explains the pending work behind gpuArrays. It starts that work, as
    %   gpulab.eval does, so it shows what really runs, and the arrays are no longer pending afterwards.
    %   GPULAB.EXPLAIN(@F, ARG, ...) explains all the work of one call, with its source lines. That
    %   includes what starts early, transfers and fallbacks.
    %   STEPS = GPULAB.EXPLAIN(...) prints nothing, and returns a struct array with the fields kind,
    %   name, operations, result, reason, runs, loads, stores, bytes, launch, schedule and source.
    %   A schedule calls arrays %0, %1 and so on, the values of one element v0, v1, and the loop's axes
    %   i0, i1.
    %
    %   Example:
    %     x = rand(1000, 'gpuArray');
    %     gpulab.explain(exp(x - max(x(:))))
    %
    %   See also gpulab.profile, gpulab.eval.
    is_call = nargin > 0 && isa(varargin{1}, 'function_handle');
    if nargin == 0 || ~(is_call || all(cellfun(@isgpuarray, varargin)))
        error('gpulab:call:badArgument', ...
              'gpulab.explain: give gpuArrays, or a function handle and its arguments');
    end
    steps = watch(is_call, varargin);
    if nargout > 0
        result = steps;
    elseif isempty(steps)
        fprintf('There is no pending work: the data is already on the device, or is a single constant.\n');
    else
        print_steps(steps);
    end
end

function steps = watch(is_call, values)
    if is_call
        gpulab_start_work(values(2:end));  % making the arguments is no part of the call
    end
    gpulab_call('explain_start');
    stop = onCleanup(@() gpulab_call('explain_stop'));
    if is_call
        values = gpulab_results(values{1}, values(2:end), 0);
    end
    gpulab_start_work(values);
    steps = gpulab_struct_array(gpulab_call('explain_steps'));
end

function print_steps(steps)
    for k = 1:numel(steps)
        step = steps(k);
        fprintf('%d. %s: %s', k, heading(step), step.operations);
        if step.runs > 1
            fprintf(' (%d times)', step.runs);
        end
        fprintf('\n');
        if strcmp(step.kind, 'fused')
            fprintf('   Reads %d array(s) and writes %d, %s in all, with %s threads.\n', ...
                    step.loads, step.stores, gpulab_format_bytes(step.bytes), step.launch);
        end
        if ~isempty(step.reason)
            fprintf('   Its result, %s, is stored because %s.\n', step.result, step.reason);
        end
        fprintf('%s', regexprep(step.schedule, '^(.)', '     $1', 'lineanchors'));
    end
    for k = find(strcmp({steps.kind}, 'fused'))
        if ~any(strcmp({steps(1:k - 1).source}, steps(k).source))
            fprintf('\n// Source of %d, without the helpers that come before it\n%s', ...
                    k, own_part(steps(k).source));
        end
    end
end

function text = heading(step)
    switch step.kind
        case 'fused'
            text = 'Fused kernel';
        case 'kernel'
            text = sprintf('Kernel %s, which does not fuse', step.name);
        case 'routine'
            text = sprintf('Library routine %s, which does not fuse', step.name);
        case 'foreign'
            text = sprintf('Call of %s, which does not fuse', step.name);
        case 'fallback'
            text = 'Fallback to the host';
        otherwise
            text = sprintf('%s%s of %s', upper(step.kind(1)), step.kind(2:end), ...
                           gpulab_format_bytes(step.bytes));
    end
end

function source = own_part(source)
    start = regexp(source, '^(namespace procedure|struct Body)', 'once', 'lineanchors');
    source = source(max([1, start]):end);
end
