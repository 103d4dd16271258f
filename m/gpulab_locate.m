function values = gpulab_locate(values, count)
    % GPULAB_LOCATE  Replace each name of a file on the path, among the first COUNT values, by its full name.
    %   This serves gpulab's own functions, and may change.
    values = gpulab_texts(values);
    for k = 1:min(count, numel(values))
        name = values{k};
        if ~ischar(name) || ~isrow(name) || any(name == sprintf('\n'))
            continue
        elseif strncmp(name, '~/', 2)
            values{k} = fullfile(getenv('HOME'), name(3:end));
        elseif any(name == '.') && ~isfile(name) && exist(name, 'file')
            values{k} = which(name);
        end
        if ~isempty(getenv('GPULAB_CHECK_FOLDER'))
            values{k} = gpulab_instrumented(values{k});
        end
    end
end
