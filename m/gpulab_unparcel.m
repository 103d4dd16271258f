function value = gpulab_unparcel(parcel, define)
    % GPULAB_UNPARCEL  Undo gpulab_parcel.
    %   DEFINE(NAME, TEXT) is called for each function with no file that the value needs. By default it
    %   defines those that do not exist here.
    %   This serves gpulab's own functions, and may change.
    pieces = struct2cell(parcel);
    if isscalar(pieces)
        value = pieces{1};
    elseif nargin < 2
        value = value_at(pieces, 1, @define_if_missing);
    else
        value = value_at(pieces, 1, define);
    end
end

function [value, next] = value_at(pieces, place, define)
    extents = pieces{place}(2:end);
    next = place + 2;
    switch char(pieces{place}(1))
        case 'a'
            value = pieces{place + 1};
        case 'i'
            value = complex(pieces{place + 1});
        case 't'
            value = reshape(char(pieces{place + 1}), extents);
        case 'z'
            [entries, next] = value_at(pieces, place + 3, define);
            value = sparse(pieces{place + 1}, pieces{place + 2}, entries, extents(1), extents(2));
        case 'c'
            value = cell(extents);
            next = place + 1;
            for k = 1:numel(value)
                [value{k}, next] = value_at(pieces, next, define);
            end
        case 's'
            [names, next] = value_at(pieces, place + 1, define);
            [contents, next] = value_at(pieces, next, define);
            value = repmat(struct(), extents);
            if ~isempty(names)
                value = reshape(cell2struct(contents, names, 1), extents);
            end
        case 'm'
            [parts, next] = value_at(pieces, place + 1, define);
            value = containers.Map('KeyType', parts{1}, 'ValueType', parts{2});
            for k = 1:numel(parts{3})
                value(parts{3}{k}) = parts{4}{k};
            end
        case 'f'
            [definitions, next] = value_at(pieces, place + 1, define);
            for text = definitions
                heading = '^function\s+(?:[^=(\n]*=\s*)?(\w+)';
                define(char(regexp(text{1}, heading, 'tokens', 'once', 'lineanchors')), text{1});
            end
            value = loaded(pieces{next});
            next = next + 1;
    end
end

% It has no variables that could hide a function.
function define_if_missing(varargin)
    if exist(varargin{1}) == 0 %#ok<EXIST>
        eval(varargin{2});
    end
end

function value = loaded(bytes)
    name = gpulab_call('temporary_file', [tempname(), '.mat']);
    [file, reason] = fopen(name, 'w');
    if file < 0
        error('gpulab:ranks:cannotCarry', 'a function handle arrives through %s: %s', name, reason);
    end
    cleanup = onCleanup(@() delete(name));
    fwrite(file, bytes);
    fclose(file);
    fields = load(name);
    value = gpulab_unpack(fields.value);
end
