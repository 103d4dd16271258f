function compiled = surely_compiled(action)
    % SURELY_COMPILED  As gpulab.compile, but from now on it is an error for a function to run plainly.
    warning('error', 'gpulab:compile:plain');
    compiled = gpulab.compile(action);
end
