function values = gpulab_gathered(values, is_deep)
    % GPULAB_GATHERED  A cell array with each of its gpuArrays replaced by a copy on the host.
    %   If IS_DEEP, so are those inside its cell arrays and structs.
    %   This serves gpulab's own functions, and may change.
    is_deep = nargin > 1 && is_deep;
    for k = 1:numel(values)
        if isgpuarray(values{k})
            values{k} = gathered(values{k});
        elseif is_deep && iscell(values{k})
            values{k} = gpulab_gathered(values{k}, true);
        elseif is_deep && isstruct(values{k})
            for name = fieldnames(values{k})'
                fields = gpulab_gathered({values{k}.(name{1})}, true);
                for place = 1:numel(fields)
                    values{k}(place).(name{1}) = fields{place};
                end
            end
        end
    end
end

% Octave makes a MEX file's result real where it can, and MATLAB never does.
function elements = gathered(array)
    [elements, stays_complex] = gpulab_call('gather', array);
    if stays_complex
        elements = complex(elements);
    elseif ~isreal(elements) && ~issparse(elements) && ...
           ~any(imag(elements(:)) ~= 0 & ~isnan(real(elements(:))))
        elements = real(elements);
    end
end
