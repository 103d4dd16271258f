function varargout = gpulab_fall_back(name, form, values)
    % GPULAB_FALL_BACK  Run a function on the host, for want of device code for FORM, and upload its results.
    %   This serves gpulab's own functions, and may change.
    name = strrep(name, 'static.', '');
    gpulab_call('note_fallback', name, form);
    values = gpulab_gathered(values, true);
    first = values{1};
    switch name
        case 'index'
            varargout = {first(values{2:end})};
        case 'assign'
            first(values{3:end}) = values{2};
            varargout = {first};
        case 'remove'
            first(values{2:end}) = [];
            varargout = {first};
        otherwise
            [varargout{1:max(nargout, 1)}] = feval(name, values{:});
    end
    for k = find(cellfun(@(x) isfloat(x) || islogical(x) || (isinteger(x) && isreal(x)), varargout))
        varargout{k} = gpuArray(varargout{k});
    end
end
