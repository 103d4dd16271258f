function handle = function_file(name, varargin)
    % FUNCTION_FILE  Write these lines as NAME.m in the current folder, and return a handle to it.
    file = fopen([name '.m'], 'w');
    fprintf(file, '%s\n', varargin{:});
    fclose(file);
    rehash();
    handle = str2func(name);
end
