function prototypes = gpulab_prototypes(read)
    % GPULAB_PROTOTYPES  The outputs of the prototype file whose handle is READ, in a cell array.
    %   gpulab's files have one. MATLAB's have four, of which the last names a thunk file.
    %   This serves gpulab's own functions, and may change.
    prototypes = cell(1, min(max(nargout(read), 1), 3));
    [prototypes{:}] = read();
end
