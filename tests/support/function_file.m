function handle = function_file(name, varargin)
    % FUNCTION_FILE  Write these lines as NAME.m in the current folder, and return a handle to it.
    write_file([name '.m'], varargin{:});
    rehash();
    handle = str2func(name);
end
