function [file, name, number, callee, library, method] = gpulab_line()
    % GPULAB_LINE  The innermost running line of the user's own code, and the function that it calls.
    %   LIBRARY is the outermost of the host's own functions that are running under that line, and METHOD
    %   the outermost of the method files.
    %   This serves gpulab's own functions, and may change.
    file = '';
    name = '';
    number = 0;
    callee = '';
    library = '';
    method = '';
    own = [fileparts(mfilename('fullpath')), filesep()];
    frames = dbstack('-completenames');
    for frame = reshape(frames(2:end), 1, [])
        if ~isempty(frame.file) && ~strncmp(frame.file, own, numel(own)) && ~gpulab_is_stock(frame.file)
            file = frame.file;
            name = frame.name;
            number = abs(frame.line);
            return
        end
        callee = regexprep(frame.name, '.*[./>]', '');
        if gpulab_is_stock(frame.file)
            library = callee;
        elseif startsWith(callee, 'gpulab_method_')
            method = strrep(callee, 'gpulab_method_', '');
        end
    end
end
