function sweep_memory(rows)
    % SWEEP_MEMORY  Fail if a row's workspace is over four times its inputs and outputs together.
    %   Each row runs in the narrowest class that it takes, since a list of places weighs most beside that,
    %   and at each of its large sizes. It runs instead in each of CHOSEN_KINDS.
    %   To save time a row runs at a quarter of LARGE_SIDE, and again at the whole if it is over.
    %   A row that is refused at every size fails too, unless kinds were chosen.
    state = warning('off', 'all');
    restore = onCleanup(@() warning(state));
    % SWEEP_VALUES compiles these kernels' like for a GPU, and here that would only double the time.
    architecture = getenv('GPULAB_CHECK_ARCH');
    setenv('GPULAB_CHECK_ARCH', '');
    check_again = onCleanup(@() setenv('GPULAB_CHECK_ARCH', architecture));
    kinds = chosen_kinds();
    if isempty(kinds)
        kinds = {'uint8', 'double'};
    end
    bound = 4;
    problems = {};
    for entry = rows'
        [~, ~, large] = sizes_for(entry.shape, large_side() / 4);
        [~, ~, larger] = sizes_for(entry.shape, large_side());
        measured = false;
        for k = 1:numel(large)
            for kind = kinds
                ratio = workspace_ratio(entry, kind{1}, large{k});
                if ratio > bound
                    [ratio, inputs] = workspace_ratio(entry, kind{1}, larger{k});
                end
                if isinf(ratio)
                    problems{end + 1} = [describe_case(entry, inputs) ': out of memory. If the result is ' ...
                                         'far larger than the inputs, give the row another shape'];
                elseif ratio > bound
                    problems{end + 1} = sprintf('%s: a workspace of %.1f times', ...
                                                describe_case(entry, inputs), ratio);
                end
                measured = measured || ~isnan(ratio);
                if ~isnan(ratio) && isempty(chosen_kinds())
                    break
                end
            end
        end
        if ~measured && isempty(chosen_kinds())
            problems{end + 1} = [describe_row(entry) ': every input was refused, so nothing was measured'];
        end
    end
    fail_cases(problems);
end

% NaN if the call is refused.
function [ratio, inputs] = workspace_ratio(entry, kind, sizes)
    [inputs, moved] = operands_for(entry, kind, sizes, false);
    before = gpulab.stats('reset_peak');
    [results, failure] = attempt(@(varargin) evaluated(entry.form, varargin), moved, entry.outputs);
    after = gpulab.stats();
    if ~isempty(failure)
        ratio = merge(strcmp(failure.identifier, 'gpulab:device:outOfMemory'), Inf, NaN);
    else
        made = cellfun(@gather, arrays_in(results), 'UniformOutput', false);
        data = [inputs(2:end), made];
        if entry.floating
            data = cellfun(@as_float, data, 'UniformOutput', false);
        end
        ratio = (after.peak_bytes - before.bytes_in_use - ...
                 sum(cellfun(@sizeof, made))) / sum(cellfun(@sizeof, data));
    end
end

function varargout = evaluated(form, inputs)
    [varargout{1:nargout}] = form(inputs{:});
    arrays = arrays_in(varargout);
    gpulab.eval(arrays{cellfun(@isgpuarray, arrays)});
end
