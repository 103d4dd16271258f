function form = gpulab_declined_form(name, problem)
    % GPULAB_DECLINED_FORM  The form that the method file NAME left to the host, by raising PROBLEM.
    %   Any other problem is raised again, in the name of the function that the user called.
    %   This serves gpulab's own functions, and may change.
    id = problem.identifier;
    message = strrep(problem.message, 'gpulab_method_', '');
    if strcmp(id, 'gpulab:fallback:declined')
        form = message;
        if any(exist(name) == [2 3 5 6 103]) %#ok<EXIST>
            return
        end
        id = 'gpulab:call:badArgument';
        message = sprintf('no device code for %s, and the host has no function of this name', form);
    elseif ~isstruct(problem) && ~strncmp(id, 'gpulab:', 7) && strcmp(message, problem.message)
        rethrow(problem);  % it may be an exception of the user's own class
    end
    if strncmp(id, 'gpulab:', 7) && ~startsWith(message, [name, ':'])
        message = [name, ': ', message];
    end
    rethrow(struct('identifier', id, 'message', message, 'stack', problem.stack));
end
