function file = gpulab_instrumented(file)
    % GPULAB_INSTRUMENTED  In gpulab.check's child, build one of mexcuda's files again with checks.
    %   Returns the new file; or FILE itself in any other process, or if it cannot be built.
    %   This serves gpulab's own functions and built MEX files, which hold its name.
    [~, name, extension] = fileparts(file);
    on_cpu = strcmp(getenv('GPULAB_DEVICE'), 'cpu');
    is_built = strncmp(extension, '.mex', 4) || strcmp(extension, '.so') || ...
        (strcmp(extension, '.ptx') && ~on_cpu);
    if isempty(getenv('GPULAB_CHECK_FOLDER')) || ~is_built || strncmp(name, 'checked_', 8) || ~isfile(file)
        return
    end
    flags = {'-lineinfo'};
    lack = 'a fault in it may be reported without its line';
    if on_cpu
        flags = {'-g', '-fsanitize=address', '-DGPULAB_CHECKING'};
        lack = 'its own stray reads and writes may go unseen';
    end
    recipe = gpulab_call('build_record', file);
    reason = 'mexcuda did not build it here';
    if ~isempty(recipe.folder)
        try
            file = rebuilt(recipe, flags, ['checked_', name, extension]);
            return
        catch problem
            reason = problem.message;
        end
    end
    warning('gpulab:check:notRebuilt', 'gpulab.check: %s is used as it is, so %s: %s', file, lack, reason);
end

function file = rebuilt(recipe, flags, name)
    start = cd(recipe.folder);
    back = onCleanup(@() cd(start));
    words = gpulab_struct_array(recipe.arguments);
    mexcuda(words.word, flags{:}, '-silent', '-outdir', recipe.destination, '-output', name);
    file = fullfile(recipe.destination, name);
end
