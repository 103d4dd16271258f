function figures = profile_of(name, lines, varargin)
    % PROFILE_OF  Write the function NAME from its LINES, and profile one call of it.
    write_file([name, '.m'], lines{:});
    rehash();
    figures = gpulab.profile(str2func(name), varargin{:});
end
