function [file, name, number, callee, library, method] = gpulab_users_line()
    % GPULAB_USERS_LINE  The innermost running line of the user's own code, and the function that it calls.
    %   LIBRARY is the outermost of the host's own functions that are running under that line, and METHOD
    %   the outermost of the method files.
    %   This serves gpulab's own functions, and may change.
    persistent own
    if isempty(own)
        own = [fileparts(mfilename('fullpath')), filesep()];
    end
    file = '';
    name = '';
    number = 0;
    callee = '';
    library = '';
    method = '';
    frames = dbstack('-completenames');
    frames = frames(2:end);
    files = {frames.file};
    is_stock = gpulab_is_stock(files);
    users = find(~(cellfun('isempty', files) | strncmp(files, own, numel(own)) | is_stock), 1);
    if ~isempty(users)
        file = frames(users).file;
        name = frames(users).name;
        number = abs(frames(users).line);
        frames = frames(1:users - 1);
    end
    if ~isempty(frames)
        names = regexprep({frames.name}, '.*[./>]', '');
        callee = names{end};
        outermost = find(is_stock(1:numel(names)), 1, 'last');
        if ~isempty(outermost)
            library = names{outermost};
        end
        outermost = find(strncmp(names, 'gpulab_method_', numel('gpulab_method_')), 1, 'last');
        if ~isempty(outermost)
            method = strrep(names{outermost}, 'gpulab_method_', '');
        end
    end
end
