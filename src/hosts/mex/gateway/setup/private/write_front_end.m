function write_front_end(home, folder, gateway, beside_toolbox)
    % WRITE_FRONT_END  Fill FOLDER from the sources under HOME, and with the bytes of the MEX file GATEWAY.
    %   With no GATEWAY, as on Windows, only the functions that build CUDA code are written.
    sources = read_sources(home);
    names = keys(sources);
    if isempty(gateway)
        names = {'mexcuda.m', 'nvmex.m', '+gpulab/doctor.m', 'gpulab_builder.m', 'gpulab_locate.m'};
    end
    public = {};
    if beside_toolbox
        public = names(cellfun(@isempty, regexp(names, '^(\+gpulab/|gpulab_|private/)', 'once')));
    else
        % MATLAB has these without the toolbox, and they call a gpuArray's methods.
        stock = {'gather.m', 'isUnderlyingType.m', 'underlyingType.m'};
        names = setdiff(names, stock(cellfun(@(name) ~isempty(found_elsewhere(name, folder)), stock)));
    end
    for name = setdiff(names, {'gpuArray.m'})
        write_source(folder, name{1}, sources(name{1}), public);
    end
    program = ['gpulab', repmat('.exe', 1, ispc())];
    write_location(folder, 'gpulab_program', fullfile(fileparts(home), 'bin', program));
    if isempty(gateway)
        return
    end
    write_location(folder, 'gpulab_runtime_file', fullfile(home, 'libgpulab.so'));
    write_bytes(fullfile(folder, ['gpulab_gateway.', mexext()]), gateway);
    addpath(folder);
    rehash();
    whole_class = with_methods(sources('gpuArray.m'), gpulab_call('method_names'), method_files(sources));
    write_source(folder, 'gpuArray.m', above_graphics(whole_class), public);
end

% So that plot(ax, g) and set(h, 'CData', g) reach the methods. MATLAB refuses a class that it lacks.
function text = above_graphics(text)
    primitives = strcat('primitive.', {'Image', 'Line', 'Patch', 'Surface', 'Text'});
    charts = strcat('chart.primitive.', {'Area', 'Bar', 'Contour', 'ErrorBar', 'Line', 'Quiver', ...
                                         'Scatter', 'Stair', 'Stem', 'Surface'});
    classes = [strcat('matlab.graphics.', [{'axis.Axes', 'axis.PolarAxes'}, primitives, charts]), ...
               {'matlab.ui.control.UIAxes'}];
    classes = classes(cellfun(@(name) ~isempty(meta.class.fromName(name)), classes));
    if ~isempty(classes)
        list = strjoin(strcat('?', classes), sprintf(', ...\n%29s', ''));
        text = ['classdef (InferiorClasses = {', list, '})', text(numel('classdef') + 1:end)];
    end
end

% The text of each file by its name. The gateway's own takes the place of a shared one, and keeps its help.
function sources = read_sources(home)
    sources = containers.Map();
    for part = fullfile(home, 'private', {'shared', 'gateway'})
        for file = files_under(part{1})
            if ~endsWith(file.name, '.m')
                continue
            end
            text = fileread(fullfile(part{1}, file.name));
            if isKey(sources, file.name)
                text = strrep(text, help_in(text), help_in(sources(file.name)));
            end
            sources(file.name) = text;
        end
    end
    % These have other names only because Octave would warn that they shadow its own.
    for name = {'eval', 'load'}
        shared = ['gpulab_', name{1}];
        sources(['+gpulab/', name{1}, '.m']) = strrep(sources([shared, '.m']), [shared, '('], [name{1}, '(']);
        remove(sources, [shared, '.m']);
    end
end

function files = method_files(sources)
    files = struct();
    for name = regexp(strjoin(keys(sources)), '(?<=gpulab_method_)\w+', 'match')
        files.(name{1}) = sources(['gpulab_method_', name{1}, '.m']);
    end
end

% The files in MOVED go under +gpulab, and every use of them follows.
function write_source(folder, name, text, moved)
    if ~isempty(moved)
        text = qualified(text, regexprep(moved, {'\.m$', '\+(\w+)/'}, {'', '$1.'}));
    end
    if ismember(name, moved)
        name = ['+gpulab/', regexp(name, '[^/]+$', 'match', 'once')];
    end
    write_bytes(fullfile(folder, name), text);
end

% A folder inside the installation names it relatively, so the two can be moved together.
function write_location(folder, name, location)
    parent = [fileparts(folder), filesep()];
    literal = @(text) ['''', strrep(text, '''', ''''''), ''''];
    value = literal(location);
    if strncmp([location, filesep()], parent, numel(parent))
        value = sprintf('fullfile(fileparts(fileparts(mfilename(''fullpath''))), %s)', ...
                        literal(location(numel(parent) + 1:end)));
    end
    pattern = 'function location = %s()\n    %% %s  Written by gpulab_setup.\n    location = %s;\nend\n';
    write_bytes(fullfile(folder, [name, '.m']), sprintf(pattern, name, upper(name), value));
end
