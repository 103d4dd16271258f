function parcel = gpulab_parcel(caller, value)
    % GPULAB_PARCEL  Take a value apart into full numeric arrays, for another process.
    %   They are the fields of PARCEL, in the order of their names. One field is the value itself. Otherwise
    %   each part of the value has a heading, of its kind and size, and then its contents.
    %   This serves gpulab's own functions, and may change.
    %
    %   See also gpulab_unparcel.
    if is_array(value)
        parcel.p = value;
    else
        pieces = [pieces_of(caller, value), {[]}];
        names = reshape(sprintf('p%09d', 1:numel(pieces)), 10, [])';
        parcel = cell2struct(pieces, cellstr(names), 2);
    end
end

% A host may make a complex array real on the way, so that has a heading.
function answer = is_array(value)
    answer = (isnumeric(value) || islogical(value)) && ~issparse(value) && ...
        (isa(value, 'gpuArray') || (~isobject(value) && isreal(value)));
end

function pieces = pieces_of(caller, value)
    heading = @(kind) [double(kind), size(value)];
    if is_array(value)
        pieces = {double('a'), value};
    elseif (isnumeric(value) || islogical(value)) && issparse(value)
        [rows, columns, entries] = find(value);
        pieces = [{heading('z'), rows, columns}, pieces_of(caller, entries)];
    elseif isfloat(value) && ~isobject(value)
        pieces = {heading('i'), value};
    elseif ischar(value)
        pieces = {heading('t'), uint16(value)};
    elseif iscell(value)
        parts = cell(1, numel(value));
        for k = 1:numel(value)
            parts{k} = pieces_of(caller, value{k});
        end
        pieces = [{heading('c')}, parts{:}];
    elseif isstruct(value)
        pieces = [{heading('s')}, pieces_of(caller, fieldnames(value)), ...
                  pieces_of(caller, struct2cell(value(:)))];
    elseif isa(value, 'containers.Map')
        pieces = [{double('m')}, ...
                  pieces_of(caller, {value.KeyType, value.ValueType, keys(value), values(value)})];
    else
        [bytes, definitions] = as_saved(caller, value);
        pieces = [{double('f')}, pieces_of(caller, definitions), {bytes}];
    end
end

% Function handles, kernels and MATLAB's objects.
function [bytes, definitions] = as_saved(caller, value)
    try
        [fields.value, definitions] = gpulab_pack(value);
    catch problem
        if strcmp(problem.identifier, 'gpulab:check:cannotCarry')
            error('gpulab:ranks:cannotCarry', '%s', ...
                  regexprep(problem.message, {'^gpulab.check', '\. Make it.*'}, {caller, ''}));
        end
        rethrow(problem);
    end
    name = gpulab_call('temporary_file', [tempname(), '.mat']);
    gpulab_save(name, fields);
    cleanup = onCleanup(@() delete(name));
    file = fopen(name, 'r');
    bytes = fread(file, Inf, '*uint8');
    fclose(file);
end
