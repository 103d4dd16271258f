function gpulab_profile_table(figures)
    % GPULAB_PROFILE_TABLE  Print what gpulab.profile has measured.
    %   This serves gpulab's own functions, and may change.
    total = figures.total;
    fprintf(['%s ms: %s on the host, %s on the device, %s in transfers and %s in fallbacks. ' ...
             'Compiling took %s more.\n\n'], milliseconds(total.seconds), ...
            milliseconds(total.host_seconds), milliseconds(total.device_seconds), ...
            milliseconds(total.transfer_seconds), milliseconds(total.fallback_seconds), ...
            milliseconds(total.compile_seconds));
    headings = {'ms', '%', 'Host', 'Device', 'Launches', 'Compiles', 'Up', 'Down', 'Fallbacks', 'Peak', ...
                'Line', 'Code'};
    print_table(headings, 10, figures.lines, @(line) line_cells(line, total.seconds));
    if any([figures.lines.is_shared])
        fprintf('~ includes an estimated share of a kernel that fuses several lines.\n');
    end
    if ~isempty(figures.kernels)
        fprintf('\n');
        print_table({'ms', 'Calls', 'Mean us', 'Least us', 'GB/s', 'Kind', 'Name', 'Lines'}, 5, ...
                    figures.kernels, @kernel_cells);
    end
end

function cells = line_cells(line, all_seconds)
    cells = {[repmat('~', 1, double(line.is_shared)), milliseconds(line.seconds)], ...
             sprintf('%.0f', 100 * line.seconds / max(all_seconds, realmin)), ...
             unless_zero(line.host_seconds, @milliseconds), ...
             unless_zero(line.device_seconds, @milliseconds), ...
             unless_zero(line.launches, @int2str), unless_zero(line.compiles, @int2str), ...
             unless_zero(line.uploaded_bytes, @gpulab_format_bytes), ...
             unless_zero(line.downloaded_bytes, @gpulab_format_bytes), ...
             unless_zero(line.fallbacks, @int2str), ...
             unless_zero(line.peak_bytes, @gpulab_format_bytes), line.place, code_of(line)};
end

function cells = kernel_cells(kernel)
    cells = {milliseconds(kernel.seconds), int2str(kernel.calls), ...
             sprintf('%.1f', 1e6 * kernel.seconds / kernel.calls), ...
             sprintf('%.1f', 1e6 * kernel.least_seconds), ...
             unless_zero(kernel.bytes, @(bytes) sprintf('%.1f', bytes / kernel.seconds / 1e9)), ...
             kernel.kind, kernel.name, kernel.places};
end

function text = milliseconds(seconds)
    text = sprintf('%.3f', 1e3 * seconds);
end

function text = unless_zero(number, format)
    text = '-';
    if number ~= 0
        text = format(number);
    end
end

% The line's own text, or else the operations that it recorded.
function text = code_of(line)
    text = line.operations;
    if line.line < 1 || ~isfile(line.file)
        return
    end
    source = [sprintf('\n'), fileread(line.file), sprintf('\n')];
    breaks = find(source == sprintf('\n'), line.line + 1);
    if numel(breaks) > line.line
        text = strtrim(source(breaks(end - 1):breaks(end)));
    end
end

% The first COUNT columns hold numbers.
function print_table(headings, count, rows, cells_of)
    most = 20;
    cells = arrayfun(cells_of, rows(1:min(end, most)), 'UniformOutput', false);
    cells = vertcat(headings, cells{:});
    widths = max(cellfun('length', cells), [], 1);
    formats = [sprintf('%%%ds  ', widths(1:count)), sprintf('%%-%ds  ', widths(count + 1:end - 1)), '%s\n'];
    cells(cellfun('isempty', cells)) = {'-'};
    cells = cells';
    fprintf(formats, cells{:});
    if numel(rows) > most
        fprintf('... and %d more, which p = gpulab.profile() returns.\n', numel(rows) - most);
    end
end
